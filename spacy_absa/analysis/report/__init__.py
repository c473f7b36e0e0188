"""The report: one HTML page that needs no network, built from a stream of results."""

from spacy_absa.analysis.report.builder import ReportBuilder, title_from

__all__ = ["ReportBuilder", "title_from"]
