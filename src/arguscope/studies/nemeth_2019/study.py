"""`arguscope study nemeth-2019`."""

from arguscope.studies.harness.report import Study
from arguscope.studies.nemeth_2019.page.whole import report
from arguscope.studies.nemeth_2019.plan import plan

STUDY = Study("nemeth-2019", plan, report)
