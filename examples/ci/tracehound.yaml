rules:
  - metric: timeToInitialDisplayMs
    tolerance: 5%
  - section: Settings.load
    min-effect: 2
budgets:
  - metric: timeToInitialDisplayMs
    benchmark: cold
    max: 500
