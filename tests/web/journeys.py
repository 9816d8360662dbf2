"""What a person does in either journey."""

from playwright.sync_api import expect

expect.set_options(timeout=30_000)

_DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def button(page, name):
    return page.get_by_role("button", name=name)


def drop(page, name, data):
    page.evaluate(_DROP, [name, list(data)])


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
