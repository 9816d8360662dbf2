"""The ranking study (section 5.2.2): sheets for raters, and what their ranks show."""
