"""Németh (2019): relations and proposition types from sentence-level BERT vectors."""
