# Only what we own. Everything else stays as it is.
backends:
  - group: zones/us-central1-a/instanceGroups/green
    balancingMode: RATE
    maxRatePerInstance: 100
