# A service with its health check, and one host in a URL map that is someone else's.
apiVersion: gcp.example.com/v1alpha1
kind: GCPResource
metadata:
  name: web-check
spec:
  path: projects/demo/global/healthChecks/web
  owns: Resource
  healthCheck:
    httpHealthCheck: {port: 8080, requestPath: /healthz}
---
apiVersion: gcp.example.com/v1alpha1
kind: GCPResource
metadata:
  name: web
spec:
  path: projects/demo/global/backendServices/web
  owns: Resource
  backendService:
    loadBalancingScheme: EXTERNAL_MANAGED
    healthChecks: [global/healthChecks/web]
    timeoutSec: 60
    backends:
      - group: zones/us-central1-a/instanceGroups/web
        balancingMode: UTILIZATION
        maxUtilization: 0.7
    clear: [customRequestHeaders]
---
apiVersion: gcp.example.com/v1alpha1
kind: GCPResource
metadata:
  name: web-host
spec:
  path: projects/demo/global/urlMaps/shared
  owns: Fields
  urlMap:
    hostRules:
      - {hosts: [web.example.com], pathMatcher: web}
    pathMatchers:
      - {name: web, defaultService: global/backendServices/web}
