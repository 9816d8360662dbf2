from fastapi.testclient import TestClient

from arguscope.models.runtime import Runtime
from arguscope.web.server import load_app


def test_only_the_edited_paragraph_goes_through_the_model_again(monkeypatch, example):
    passes, encode = [], Runtime.word_vectors
    monkeypatch.setattr(Runtime, "word_vectors", lambda *given: passes.append(1) or encode(*given))
    with TestClient(load_app(None), base_url="http://localhost") as client:
        first = client.post("/api/analyze", json={"text": example}).json()
        assert len(passes) == len(first["paragraphs"])
        client.post("/api/analyze", json={"text": example.replace("My cousin", "My sister")})
    assert len(passes) == len(first["paragraphs"]) + 1
