"""What `arguscope study gurcke-2021` runs."""

from arguscope.studies.gurcke_2021.page import report
from arguscope.studies.gurcke_2021.plan import plan
from arguscope.studies.harness.report import Study

STUDY = Study("gurcke-2021", plan, report)
