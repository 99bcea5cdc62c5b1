healthChecks:
  projects/demo/global/healthChecks/green:
    httpHealthCheck: {portSpecification: USE_SERVING_PORT, requestPath: /ready}
backendServices:
  projects/demo/global/backendServices/green:
    loadBalancingScheme: EXTERNAL_MANAGED
    healthChecks: [global/healthChecks/green]
    backends:
      - group: zones/us-central1-a/networkEndpointGroups/green
        balancingMode: RATE
        maxRatePerEndpoint: 100
urlMaps:
  projects/demo/global/urlMaps/edge:
    pathMatchers:
      - name: shop
        defaultService: global/backendServices/green
delete:
  - projects/demo/global/backendServices/blue
  - projects/demo/global/healthChecks/blue
