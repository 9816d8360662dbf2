"""Figure 7.1: a predicted graph laid over the gold one."""
