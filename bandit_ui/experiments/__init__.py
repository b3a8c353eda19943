"""What the pages that simulate policies share: settings, jobs, controls, curves and verdicts."""
