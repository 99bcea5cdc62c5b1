---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: gcpresources.gcp.example.com
spec:
  group: gcp.example.com
  names:
    kind: GCPResource
    listKind: GCPResourceList
    plural: gcpresources
    singular: gcpresource
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .spec.path
      name: Path
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: A GCPResource keeps a resource in GCP, or some of its fields,
          as its spec says.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: Spec names a resource, and has its desired state in the member
              for its kind.
            properties:
              backendService:
                description: |-
                  Spec is the desired state of a [google.golang.org/api/compute/v1.BackendService].
                  A nil field or an empty enum keeps what is there. Any other value sets it, zero included.
                properties:
                  affinityCookieTtlSec:
                    description: AffinityCookieTtlSec is from 0 to 1209600.
                    format: int64
                    type: integer
                  backends:
                    description: Backends merges by item.
                    items:
                      description: Backend is the desired state of a [google.golang.org/api/compute/v1.Backend].
                      properties:
                        balancingMode:
                          description: BalancingMode is CONNECTION, CUSTOM_METRICS,
                            IN_FLIGHT, RATE, UTILIZATION or a newer value. It defaults
                            to UTILIZATION.
                          pattern: ^[A-Z0-9_]*$
                          type: string
                        capacityScaler:
                          description: CapacityScaler defaults to 1. It is from 0
                            to 1.
                          type: number
                        clear:
                          items:
                            type: string
                          type: array
                        customMetrics:
                          description: CustomMetrics is replaced whole. Its order
                            has no meaning.
                          items:
                            description: BackendCustomMetric is the desired state
                              of a [google.golang.org/api/compute/v1.BackendCustomMetric].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              dryRun:
                                type: boolean
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              maxUtilization:
                                description: MaxUtilization is from 0 to 1.
                                type: number
                              name:
                                description: Name identifies the item.
                                type: string
                            type: object
                          type: array
                        description:
                          type: string
                        failover:
                          type: boolean
                        group:
                          description: Group identifies the item.
                          type: string
                        held:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        maxConnections:
                          format: int64
                          type: integer
                        maxConnectionsPerEndpoint:
                          format: int64
                          type: integer
                        maxConnectionsPerInstance:
                          format: int64
                          type: integer
                        maxInFlightRequests:
                          format: int64
                          type: integer
                        maxInFlightRequestsPerEndpoint:
                          format: int64
                          type: integer
                        maxInFlightRequestsPerInstance:
                          format: int64
                          type: integer
                        maxRate:
                          format: int64
                          type: integer
                        maxRatePerEndpoint:
                          type: number
                        maxRatePerInstance:
                          type: number
                        maxUtilization:
                          description: MaxUtilization is from 0 to 1.
                          type: number
                        orchestrationInfo:
                          description: BackendOrchestrationInfo is the desired state
                            of a [google.golang.org/api/compute/v1.BackendBackendOrchestrationInfo].
                          properties:
                            clear:
                              items:
                                type: string
                              type: array
                            held:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            resourceUri:
                              type: string
                          type: object
                        preference:
                          description: Preference is DEFAULT, PREFERRED or a newer
                            value. It defaults to DEFAULT.
                          pattern: ^[A-Z0-9_]*$
                          type: string
                        remove:
                          description: Remove deletes the item that has this one's
                            key, if it is there.
                          type: boolean
                        trafficDuration:
                          description: TrafficDuration is LONG, SHORT or a newer value.
                            It defaults to SHORT.
                          pattern: ^[A-Z0-9_]*$
                          type: string
                      required:
                      - group
                      type: object
                    type: array
                    x-kubernetes-list-map-keys:
                    - group
                    x-kubernetes-list-type: map
                  cdnPolicy:
                    description: CdnPolicy is the desired state of a [google.golang.org/api/compute/v1.BackendServiceCdnPolicy].
                    properties:
                      bypassCacheOnRequestHeaders:
                        description: BypassCacheOnRequestHeaders is replaced whole.
                          Its order has no meaning. It holds at most 5.
                        items:
                          description: BypassHeader is the desired state of a [google.golang.org/api/compute/v1.BackendServiceCdnPolicyBypassCacheOnRequestHeader].
                          properties:
                            clear:
                              items:
                                type: string
                              type: array
                            headerName:
                              description: HeaderName identifies the item.
                              type: string
                            held:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                          type: object
                        type: array
                      cacheKeyPolicy:
                        description: CacheKeyPolicy is the desired state of a [google.golang.org/api/compute/v1.CacheKeyPolicy].
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          includeHost:
                            description: IncludeHost defaults to true.
                            type: boolean
                          includeHttpHeaders:
                            description: IncludeHttpHeaders is replaced whole. Its
                              order has no meaning.
                            items:
                              type: string
                            type: array
                          includeNamedCookies:
                            description: IncludeNamedCookies is replaced whole. Its
                              order has no meaning.
                            items:
                              type: string
                            type: array
                          includeProtocol:
                            description: IncludeProtocol defaults to true.
                            type: boolean
                          includeQueryString:
                            description: IncludeQueryString defaults to true.
                            type: boolean
                          queryStringBlacklist:
                            description: QueryStringBlacklist is replaced whole. Its
                              order has no meaning.
                            items:
                              type: string
                            type: array
                          queryStringWhitelist:
                            description: QueryStringWhitelist is replaced whole. Its
                              order has no meaning.
                            items:
                              type: string
                            type: array
                        type: object
                      cacheMode:
                        description: CacheMode is CACHE_ALL_STATIC, FORCE_CACHE_ALL,
                          USE_ORIGIN_HEADERS or a newer value. It is CACHE_ALL_STATIC
                          where the server chooses.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                      clear:
                        items:
                          type: string
                        type: array
                      clientTtl:
                        description: ClientTtl is from 0 to 31622400. It is 3600 where
                          the server chooses.
                        format: int64
                        type: integer
                      defaultTtl:
                        description: DefaultTtl is from 0 to 31622400. It is 3600
                          where the server chooses.
                        format: int64
                        type: integer
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      maxTtl:
                        description: MaxTtl is from 0 to 31622400. It is 86400 where
                          the server chooses.
                        format: int64
                        type: integer
                      negativeCaching:
                        type: boolean
                      negativeCachingPolicy:
                        description: NegativeCachingPolicy is replaced whole. Its
                          order has no meaning.
                        items:
                          description: NegativeCachingPolicy is the desired state
                            of a [google.golang.org/api/compute/v1.BackendServiceCdnPolicyNegativeCachingPolicy].
                          properties:
                            clear:
                              items:
                                type: string
                              type: array
                            code:
                              description: Code identifies the item.
                              format: int64
                              type: integer
                            held:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            ttl:
                              description: Ttl is from 0 to 1800.
                              format: int64
                              type: integer
                          type: object
                        type: array
                      requestCoalescing:
                        description: RequestCoalescing is true where the server chooses.
                        type: boolean
                      serveWhileStale:
                        description: ServeWhileStale is from 0 to 604800.
                        format: int64
                        type: integer
                      signedUrlCacheMaxAgeSec:
                        description: SignedUrlCacheMaxAgeSec is 3600 where the server
                          chooses.
                        format: int64
                        type: integer
                      signedUrlKeyNames:
                        description: SignedUrlKeyNames is replaced whole. Its order
                          has no meaning. It is changed by other methods of the API.
                        items:
                          type: string
                        type: array
                    type: object
                  circuitBreakers:
                    description: CircuitBreakers is the desired state of a [google.golang.org/api/compute/v1.CircuitBreakers].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      maxConnections:
                        format: int64
                        type: integer
                      maxPendingRequests:
                        format: int64
                        type: integer
                      maxRequests:
                        format: int64
                        type: integer
                      maxRequestsPerConnection:
                        format: int64
                        type: integer
                      maxRetries:
                        description: MaxRetries defaults to 1.
                        format: int64
                        type: integer
                    type: object
                  clear:
                    description: Clear holds the JSON names of the fields that are
                      null, and "field.key" for an entry of a map. Each struct within
                      has its own.
                    items:
                      type: string
                    type: array
                  compressionMode:
                    description: CompressionMode is AUTOMATIC, DISABLED or a newer
                      value. It defaults to DISABLED.
                    pattern: ^[A-Z0-9_]*$
                    type: string
                  connectionDraining:
                    description: ConnectionDraining is the desired state of a [google.golang.org/api/compute/v1.ConnectionDraining].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      drainingTimeoutSec:
                        description: DrainingTimeoutSec is from 0 to 3600.
                        format: int64
                        type: integer
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                    type: object
                  connectionTrackingPolicy:
                    description: ConnectionTrackingPolicy is the desired state of
                      a [google.golang.org/api/compute/v1.BackendServiceConnectionTrackingPolicy].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      connectionPersistenceOnUnhealthyBackends:
                        description: ConnectionPersistenceOnUnhealthyBackends is ALWAYS_PERSIST,
                          DEFAULT_FOR_PROTOCOL, NEVER_PERSIST or a newer value. It
                          defaults to DEFAULT_FOR_PROTOCOL.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                      enableStrongAffinity:
                        type: boolean
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      idleTimeoutSec:
                        description: IdleTimeoutSec is from 0 to 57600.
                        format: int64
                        type: integer
                      trackingMode:
                        description: TrackingMode is PER_CONNECTION, PER_SESSION or
                          a newer value. It defaults to PER_CONNECTION.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                    type: object
                  consistentHash:
                    description: ConsistentHash is the desired state of a [google.golang.org/api/compute/v1.ConsistentHashLoadBalancerSettings].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      httpCookie:
                        description: HashCookie is the desired state of a [google.golang.org/api/compute/v1.ConsistentHashLoadBalancerSettingsHttpCookie].
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          name:
                            type: string
                          path:
                            type: string
                          ttl:
                            description: Duration is the desired state of a [google.golang.org/api/compute/v1.Duration].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              nanos:
                                description: Nanos is from 0 to 999999999.
                                format: int64
                                type: integer
                              seconds:
                                description: Seconds is 0 or more.
                                format: int64
                                type: integer
                            type: object
                        type: object
                      httpHeaderName:
                        type: string
                      minimumRingSize:
                        description: MinimumRingSize defaults to 1024.
                        format: int64
                        type: integer
                    type: object
                  customMetrics:
                    description: CustomMetrics is replaced whole. Its order has no
                      meaning.
                    items:
                      description: CustomMetric is the desired state of a [google.golang.org/api/compute/v1.BackendServiceCustomMetric].
                      properties:
                        clear:
                          items:
                            type: string
                          type: array
                        dryRun:
                          type: boolean
                        held:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        name:
                          description: Name identifies the item.
                          type: string
                      type: object
                    type: array
                  customRequestHeaders:
                    description: CustomRequestHeaders is replaced whole. Its order
                      has no meaning.
                    items:
                      type: string
                    type: array
                  customResponseHeaders:
                    description: CustomResponseHeaders is replaced whole. Its order
                      has no meaning.
                    items:
                      type: string
                    type: array
                  description:
                    type: string
                  dynamicForwarding:
                    description: DynamicForwarding is the desired state of a [google.golang.org/api/compute/v1.BackendServiceDynamicForwarding].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      forwardProxy:
                        description: ForwardProxy is the desired state of a [google.golang.org/api/compute/v1.BackendServiceDynamicForwardingForwardProxy].
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          enabled:
                            description: Enabled is immutable.
                            type: boolean
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          proxyMode:
                            description: ProxyMode is CLOUD_RUN, DIRECT_FORWARDING
                              or a newer value.
                            pattern: ^[A-Z0-9_]*$
                            type: string
                        type: object
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      ipPortSelection:
                        description: IpPortSelection is the desired state of a [google.golang.org/api/compute/v1.BackendServiceDynamicForwardingIpPortSelection].
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          enabled:
                            description: Enabled is immutable.
                            type: boolean
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                    type: object
                  edgeSecurityPolicy:
                    description: EdgeSecurityPolicy is cleared only by a null.
                    type: string
                  enableCDN:
                    type: boolean
                  externalManagedMigrationState:
                    description: ExternalManagedMigrationState is PREPARE, TEST_ALL_TRAFFIC,
                      TEST_BY_PERCENTAGE or a newer value.
                    pattern: ^[A-Z0-9_]*$
                    type: string
                  externalManagedMigrationTestingPercentage:
                    description: ExternalManagedMigrationTestingPercentage is from
                      0 to 100.
                    type: number
                  failoverPolicy:
                    description: FailoverPolicy is the desired state of a [google.golang.org/api/compute/v1.BackendServiceFailoverPolicy].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      disableConnectionDrainOnFailover:
                        type: boolean
                      dropTrafficIfUnhealthy:
                        type: boolean
                      failoverRatio:
                        description: FailoverRatio is from 0 to 1.
                        type: number
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                    type: object
                  haPolicy:
                    description: HAPolicy is the desired state of a [google.golang.org/api/compute/v1.BackendServiceHAPolicy].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      fastIPMove:
                        description: FastIPMove is DISABLED, GARP_RA or a newer value.
                          It defaults to DISABLED. It is immutable.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      leader:
                        description: Leader is the desired state of a [google.golang.org/api/compute/v1.BackendServiceHAPolicyLeader].
                        properties:
                          backendGroup:
                            type: string
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          networkEndpoint:
                            description: LeaderEndpoint is the desired state of a
                              [google.golang.org/api/compute/v1.BackendServiceHAPolicyLeaderNetworkEndpoint].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              instance:
                                type: string
                            type: object
                        type: object
                    type: object
                  healthChecks:
                    description: HealthChecks is replaced whole. Its order has no
                      meaning.
                    items:
                      type: string
                    type: array
                  held:
                    description: Held holds the members that the other fields cannot.
                      See [ParseSpec] and [Spec.UnmarshalJSON].
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  iap:
                    description: Iap is cleared only by a null.
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      enabled:
                        type: boolean
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      oauth2ClientId:
                        type: string
                      oauth2ClientSecret:
                        description: Oauth2ClientSecret is a secret.
                        type: string
                    type: object
                  ipAddressSelectionPolicy:
                    description: IpAddressSelectionPolicy is IPV4_ONLY, IPV6_ONLY,
                      PREFER_IPV6 or a newer value. It defaults to IPV4_ONLY.
                    pattern: ^[A-Z0-9_]*$
                    type: string
                  loadBalancingScheme:
                    description: LoadBalancingScheme is EXTERNAL, EXTERNAL_MANAGED,
                      EXTERNAL_PASSTHROUGH, INTERNAL, INTERNAL_MANAGED, INTERNAL_SELF_MANAGED
                      or a newer value. It defaults to EXTERNAL.
                    pattern: ^[A-Z0-9_]*$
                    type: string
                  localityLbPolicies:
                    description: LocalityLbPolicies is replaced whole.
                    items:
                      description: LocalityPolicy is the desired state of a [google.golang.org/api/compute/v1.BackendServiceLocalityLoadBalancingPolicyConfig].
                      properties:
                        clear:
                          items:
                            type: string
                          type: array
                        customPolicy:
                          description: CustomPolicy is the desired state of a [google.golang.org/api/compute/v1.BackendServiceLocalityLoadBalancingPolicyConfigCustomPolicy].
                          properties:
                            clear:
                              items:
                                type: string
                              type: array
                            data:
                              type: string
                            held:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            name:
                              type: string
                          type: object
                        held:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        policy:
                          description: BuiltInPolicy is the desired state of a [google.golang.org/api/compute/v1.BackendServiceLocalityLoadBalancingPolicyConfigPolicy].
                          properties:
                            clear:
                              items:
                                type: string
                              type: array
                            held:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            name:
                              description: Name is LEAST_REQUEST, MAGLEV, ORIGINAL_DESTINATION,
                                RANDOM, RING_HASH, ROUND_ROBIN, WEIGHTED_GCP_RENDEZVOUS,
                                WEIGHTED_MAGLEV, WEIGHTED_ROUND_ROBIN or a newer value.
                              pattern: ^[A-Z0-9_]*$
                              type: string
                          type: object
                      type: object
                    type: array
                  localityLbPolicy:
                    description: LocalityLbPolicy is LEAST_REQUEST, MAGLEV, ORIGINAL_DESTINATION,
                      RANDOM, RING_HASH, ROUND_ROBIN, WEIGHTED_GCP_RENDEZVOUS, WEIGHTED_MAGLEV,
                      WEIGHTED_ROUND_ROBIN or a newer value.
                    pattern: ^[A-Z0-9_]*$
                    type: string
                  logConfig:
                    description: LogConfig is the desired state of a [google.golang.org/api/compute/v1.BackendServiceLogConfig].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      enable:
                        type: boolean
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      loggingHttpRequestHeaders:
                        description: LoggingHttpRequestHeaders is replaced whole.
                          Its order has no meaning.
                        items:
                          description: LoggedHeader is the desired state of a [google.golang.org/api/compute/v1.BackendServiceLogConfigLoggingHttpHeader].
                          properties:
                            clear:
                              items:
                                type: string
                              type: array
                            headerName:
                              description: HeaderName identifies the item.
                              type: string
                            held:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                          type: object
                        type: array
                      loggingHttpResponseHeaders:
                        description: LoggingHttpResponseHeaders is replaced whole.
                          Its order has no meaning.
                        items:
                          description: LoggedHeader is the desired state of a [google.golang.org/api/compute/v1.BackendServiceLogConfigLoggingHttpHeader].
                          properties:
                            clear:
                              items:
                                type: string
                              type: array
                            headerName:
                              description: HeaderName identifies the item.
                              type: string
                            held:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                          type: object
                        type: array
                      optionalFields:
                        description: OptionalFields is replaced whole. Its order has
                          no meaning.
                        items:
                          type: string
                        type: array
                      optionalMode:
                        description: OptionalMode is CUSTOM, EXCLUDE_ALL_OPTIONAL,
                          INCLUDE_ALL_OPTIONAL or a newer value. It defaults to EXCLUDE_ALL_OPTIONAL.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                      sampleRate:
                        description: SampleRate defaults to 1. It is from 0 to 1.
                        type: number
                    type: object
                  maxStreamDuration:
                    description: Duration is the desired state of a [google.golang.org/api/compute/v1.Duration].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      nanos:
                        description: Nanos is from 0 to 999999999.
                        format: int64
                        type: integer
                      seconds:
                        description: Seconds is 0 or more.
                        format: int64
                        type: integer
                    type: object
                  metadatas:
                    additionalProperties:
                      type: string
                    description: Metadatas merges by key.
                    type: object
                  name:
                    description: Name is ignored by an update.
                    type: string
                  network:
                    description: Network is immutable.
                    type: string
                  networkPassThroughLbTrafficPolicy:
                    description: PassthroughTrafficPolicy is the desired state of
                      a [google.golang.org/api/compute/v1.BackendServiceNetworkPassThroughLbTrafficPolicy].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      zonalAffinity:
                        description: ZonalAffinity is the desired state of a [google.golang.org/api/compute/v1.BackendServiceNetworkPassThroughLbTrafficPolicyZonalAffinity].
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          spillover:
                            description: Spillover is ZONAL_AFFINITY_DISABLED, ZONAL_AFFINITY_SPILL_CROSS_ZONE,
                              ZONAL_AFFINITY_STAY_WITHIN_ZONE or a newer value. It
                              defaults to ZONAL_AFFINITY_DISABLED.
                            pattern: ^[A-Z0-9_]*$
                            type: string
                          spilloverRatio:
                            description: SpilloverRatio is from 0 to 1.
                            type: number
                        type: object
                    type: object
                  orchestrationInfo:
                    description: OrchestrationInfo is the desired state of a [google.golang.org/api/compute/v1.BackendServiceOrchestrationInfo].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      resourceUri:
                        type: string
                    type: object
                  outlierDetection:
                    description: OutlierDetection is the desired state of a [google.golang.org/api/compute/v1.OutlierDetection].
                    properties:
                      baseEjectionTime:
                        description: BaseEjectionTime defaults to 30 seconds.
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          nanos:
                            description: Nanos is from 0 to 999999999.
                            format: int64
                            type: integer
                          seconds:
                            description: Seconds is 0 or more.
                            format: int64
                            type: integer
                        type: object
                      clear:
                        items:
                          type: string
                        type: array
                      consecutiveErrors:
                        description: ConsecutiveErrors defaults to 5.
                        format: int64
                        type: integer
                      consecutiveGatewayFailure:
                        description: ConsecutiveGatewayFailure defaults to 3.
                        format: int64
                        type: integer
                      enforcingConsecutiveErrors:
                        description: EnforcingConsecutiveErrors is from 0 to 100.
                        format: int64
                        type: integer
                      enforcingConsecutiveGatewayFailure:
                        description: EnforcingConsecutiveGatewayFailure defaults to
                          100. It is from 0 to 100.
                        format: int64
                        type: integer
                      enforcingSuccessRate:
                        description: EnforcingSuccessRate defaults to 100. It is from
                          0 to 100.
                        format: int64
                        type: integer
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      interval:
                        description: Interval defaults to 1 second.
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          nanos:
                            description: Nanos is from 0 to 999999999.
                            format: int64
                            type: integer
                          seconds:
                            description: Seconds is 0 or more.
                            format: int64
                            type: integer
                        type: object
                      maxEjectionPercent:
                        description: MaxEjectionPercent defaults to 50. It is from
                          0 to 100.
                        format: int64
                        type: integer
                      successRateMinimumHosts:
                        description: SuccessRateMinimumHosts defaults to 5.
                        format: int64
                        type: integer
                      successRateRequestVolume:
                        description: SuccessRateRequestVolume defaults to 100.
                        format: int64
                        type: integer
                      successRateStdevFactor:
                        description: SuccessRateStdevFactor defaults to 1900.
                        format: int64
                        type: integer
                    type: object
                  params:
                    description: Params is ignored by an update.
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      resourceManagerTags:
                        additionalProperties:
                          type: string
                        description: ResourceManagerTags merges by key.
                        type: object
                    type: object
                  port:
                    description: Port is from 0 to 65535. It is 80 where the server
                      chooses.
                    format: int64
                    type: integer
                  portName:
                    description: PortName is "http" where the server chooses.
                    type: string
                  protocol:
                    description: Protocol is GRPC, H2C, HTTP, HTTP2, HTTPS, SSL, TCP,
                      UDP, UNSPECIFIED or a newer value.
                    pattern: ^[A-Z0-9_]*$
                    type: string
                  securityPolicy:
                    description: SecurityPolicy is cleared only by a null.
                    type: string
                  securitySettings:
                    description: SecuritySettings is cleared only by a null.
                    properties:
                      awsV4Authentication:
                        description: AWSV4Signature is the desired state of a [google.golang.org/api/compute/v1.AWSV4Signature].
                        properties:
                          accessKey:
                            description: AccessKey is a secret.
                            type: string
                          accessKeyId:
                            type: string
                          accessKeyVersion:
                            type: string
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          originRegion:
                            type: string
                        type: object
                      clear:
                        items:
                          type: string
                        type: array
                      clientTlsPolicy:
                        type: string
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      subjectAltNames:
                        description: SubjectAltNames is replaced whole. Its order
                          has no meaning.
                        items:
                          type: string
                        type: array
                    type: object
                  serviceBindings:
                    description: ServiceBindings is replaced whole. Its order has
                      no meaning.
                    items:
                      type: string
                    type: array
                  serviceLbPolicy:
                    type: string
                  sessionAffinity:
                    description: SessionAffinity is CLIENT_IP, CLIENT_IP_NO_DESTINATION,
                      CLIENT_IP_PORT_PROTO, CLIENT_IP_PROTO, GENERATED_COOKIE, HEADER_FIELD,
                      HTTP_COOKIE, NONE, STRONG_COOKIE_AFFINITY or a newer value.
                      It defaults to NONE.
                    pattern: ^[A-Z0-9_]*$
                    type: string
                  strongSessionAffinityCookie:
                    description: AffinityCookie is the desired state of a [google.golang.org/api/compute/v1.BackendServiceHttpCookie].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      name:
                        type: string
                      path:
                        type: string
                      ttl:
                        description: Duration is the desired state of a [google.golang.org/api/compute/v1.Duration].
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          nanos:
                            description: Nanos is from 0 to 999999999.
                            format: int64
                            type: integer
                          seconds:
                            description: Seconds is 0 or more.
                            format: int64
                            type: integer
                        type: object
                    type: object
                  subsetting:
                    description: Subsetting is the desired state of a [google.golang.org/api/compute/v1.Subsetting].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      policy:
                        description: Policy is CONSISTENT_HASH_SUBSETTING, NONE or
                          a newer value. It defaults to NONE.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                    type: object
                  timeoutSec:
                    description: TimeoutSec is 1 or more. It is 30 where the server
                      chooses.
                    format: int64
                    type: integer
                  tlsSettings:
                    description: TlsSettings is the desired state of a [google.golang.org/api/compute/v1.BackendServiceTlsSettings].
                    properties:
                      authenticationConfig:
                        type: string
                      clear:
                        items:
                          type: string
                        type: array
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      identity:
                        type: string
                      sni:
                        type: string
                      subjectAltNames:
                        description: SubjectAltNames is replaced whole. Its order
                          has no meaning. It holds at most 5.
                        items:
                          description: SubjectAltName is the desired state of a [google.golang.org/api/compute/v1.BackendServiceTlsSettingsSubjectAltName].
                          properties:
                            clear:
                              items:
                                type: string
                              type: array
                            dnsName:
                              type: string
                            held:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            uniformResourceIdentifier:
                              type: string
                          type: object
                        type: array
                    type: object
                type: object
              healthCheck:
                description: |-
                  Spec is the desired state of a [google.golang.org/api/compute/v1.HealthCheck].
                  A nil field or an empty enum keeps what is there. Any other value sets it, zero included.
                properties:
                  checkIntervalSec:
                    description: CheckIntervalSec defaults to 5. It is from 1 to 300.
                    format: int64
                    type: integer
                  clear:
                    description: Clear holds the JSON names of the fields that are
                      null, and "field.key" for an entry of a map. Each struct within
                      has its own.
                    items:
                      type: string
                    type: array
                  description:
                    type: string
                  grpcHealthCheck:
                    description: GRPCHealthCheck is the desired state of a [google.golang.org/api/compute/v1.GRPCHealthCheck].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      grpcServiceName:
                        description: GrpcServiceName holds at most 1,024 ASCII characters.
                        type: string
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      port:
                        description: Port is from 0 to 65535. A 0 stands for none,
                          and needs another way to choose the port.
                        format: int64
                        type: integer
                      portName:
                        type: string
                      portSpecification:
                        description: PortSpecification is USE_FIXED_PORT, USE_NAMED_PORT,
                          USE_SERVING_PORT or a newer value. It follows a new port
                          or port name, so a Spec needs it only for the serving port.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                    type: object
                  grpcTlsHealthCheck:
                    description: GRPCTLSHealthCheck is the desired state of a [google.golang.org/api/compute/v1.GRPCTLSHealthCheck].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      grpcServiceName:
                        description: GrpcServiceName holds at most 1,024 ASCII characters.
                        type: string
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      port:
                        description: Port is from 0 to 65535. A 0 stands for none,
                          and needs another way to choose the port.
                        format: int64
                        type: integer
                      portSpecification:
                        description: PortSpecification is USE_FIXED_PORT, USE_NAMED_PORT,
                          USE_SERVING_PORT or a newer value. It follows a new port
                          or port name, so a Spec needs it only for the serving port.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                    type: object
                  healthyThreshold:
                    description: HealthyThreshold defaults to 2. It is from 1 to 10.
                    format: int64
                    type: integer
                  held:
                    description: Held holds the members that the other fields cannot.
                      See [ParseSpec] and [Spec.UnmarshalJSON].
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  http2HealthCheck:
                    description: HTTP2HealthCheck is the desired state of a [google.golang.org/api/compute/v1.HTTP2HealthCheck].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      host:
                        type: string
                      port:
                        description: Port is from 0 to 65535. A 0 stands for none,
                          and needs another way to choose the port. A fixed port defaults
                          to 443.
                        format: int64
                        type: integer
                      portName:
                        type: string
                      portSpecification:
                        description: PortSpecification is USE_FIXED_PORT, USE_NAMED_PORT,
                          USE_SERVING_PORT or a newer value. It follows a new port
                          or port name, so a Spec needs it only for the serving port.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                      proxyHeader:
                        description: ProxyHeader is NONE, PROXY_V1 or a newer value.
                          It defaults to NONE.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                      requestPath:
                        description: RequestPath defaults to "/".
                        type: string
                      response:
                        description: Response holds at most 1,024 ASCII characters.
                        type: string
                    type: object
                  httpHealthCheck:
                    description: HTTPHealthCheck is the desired state of a [google.golang.org/api/compute/v1.HTTPHealthCheck].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      host:
                        type: string
                      port:
                        description: Port is from 0 to 65535. A 0 stands for none,
                          and needs another way to choose the port. A fixed port defaults
                          to 80.
                        format: int64
                        type: integer
                      portName:
                        type: string
                      portSpecification:
                        description: PortSpecification is USE_FIXED_PORT, USE_NAMED_PORT,
                          USE_SERVING_PORT or a newer value. It follows a new port
                          or port name, so a Spec needs it only for the serving port.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                      proxyHeader:
                        description: ProxyHeader is NONE, PROXY_V1 or a newer value.
                          It defaults to NONE.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                      requestPath:
                        description: RequestPath defaults to "/".
                        type: string
                      response:
                        description: Response holds at most 1,024 ASCII characters.
                        type: string
                    type: object
                  httpsHealthCheck:
                    description: HTTPSHealthCheck is the desired state of a [google.golang.org/api/compute/v1.HTTPSHealthCheck].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      host:
                        type: string
                      port:
                        description: Port is from 0 to 65535. A 0 stands for none,
                          and needs another way to choose the port. A fixed port defaults
                          to 443.
                        format: int64
                        type: integer
                      portName:
                        type: string
                      portSpecification:
                        description: PortSpecification is USE_FIXED_PORT, USE_NAMED_PORT,
                          USE_SERVING_PORT or a newer value. It follows a new port
                          or port name, so a Spec needs it only for the serving port.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                      proxyHeader:
                        description: ProxyHeader is NONE, PROXY_V1 or a newer value.
                          It defaults to NONE.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                      requestPath:
                        description: RequestPath defaults to "/".
                        type: string
                      response:
                        description: Response holds at most 1,024 ASCII characters.
                        type: string
                    type: object
                  logConfig:
                    description: LogConfig is the desired state of a [google.golang.org/api/compute/v1.HealthCheckLogConfig].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      enable:
                        type: boolean
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                    type: object
                  name:
                    description: Name is ignored by an update.
                    type: string
                  sourceRegions:
                    description: SourceRegions is replaced whole. Its order has no
                      meaning. It is for Cloud DNS only, and takes exactly three regions.
                    items:
                      type: string
                    type: array
                  sslHealthCheck:
                    description: SSLHealthCheck is the desired state of a [google.golang.org/api/compute/v1.SSLHealthCheck].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      port:
                        description: Port is from 0 to 65535. A 0 stands for none,
                          and needs another way to choose the port. A fixed port defaults
                          to 443.
                        format: int64
                        type: integer
                      portName:
                        type: string
                      portSpecification:
                        description: PortSpecification is USE_FIXED_PORT, USE_NAMED_PORT,
                          USE_SERVING_PORT or a newer value. It follows a new port
                          or port name, so a Spec needs it only for the serving port.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                      proxyHeader:
                        description: ProxyHeader is NONE, PROXY_V1 or a newer value.
                          It defaults to NONE.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                      request:
                        description: Request holds at most 1,024 ASCII characters.
                        type: string
                      response:
                        description: Response holds at most 1,024 ASCII characters.
                        type: string
                    type: object
                  tcpHealthCheck:
                    description: TCPHealthCheck is the desired state of a [google.golang.org/api/compute/v1.TCPHealthCheck].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      port:
                        description: Port is from 0 to 65535. A 0 stands for none,
                          and needs another way to choose the port. A fixed port defaults
                          to 80.
                        format: int64
                        type: integer
                      portName:
                        type: string
                      portSpecification:
                        description: PortSpecification is USE_FIXED_PORT, USE_NAMED_PORT,
                          USE_SERVING_PORT or a newer value. It follows a new port
                          or port name, so a Spec needs it only for the serving port.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                      proxyHeader:
                        description: ProxyHeader is NONE, PROXY_V1 or a newer value.
                          It defaults to NONE.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                      request:
                        description: Request holds at most 1,024 ASCII characters.
                        type: string
                      response:
                        description: Response holds at most 1,024 ASCII characters.
                        type: string
                    type: object
                  timeoutSec:
                    description: TimeoutSec defaults to 5. It is from 1 to 300. It
                      is at most CheckIntervalSec.
                    format: int64
                    type: integer
                  type:
                    description: Type is GRPC, GRPC_WITH_TLS, HTTP, HTTP2, HTTPS,
                      SSL, TCP or a newer value. It follows the protocol's block,
                      so a Spec can leave it out.
                    pattern: ^[A-Z0-9_]*$
                    type: string
                  unhealthyThreshold:
                    description: UnhealthyThreshold defaults to 2. It is from 1 to
                      10.
                    format: int64
                    type: integer
                type: object
              nodePool:
                description: |-
                  Spec is the desired state of a [google.golang.org/api/container/v1.NodePool].
                  A nil field or an empty enum keeps what is there. Any other value sets it, zero included.
                properties:
                  autopilotConfig:
                    description: AutopilotConfig is immutable.
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      enabled:
                        type: boolean
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                    type: object
                  autoscaling:
                    description: Autoscaling is the desired state of a [google.golang.org/api/container/v1.NodePoolAutoscaling].
                    properties:
                      autoprovisioned:
                        type: boolean
                      clear:
                        items:
                          type: string
                        type: array
                      enabled:
                        type: boolean
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      locationPolicy:
                        description: LocationPolicy is BALANCED, ANY or a newer value.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                      maxNodeCount:
                        format: int64
                        type: integer
                      minNodeCount:
                        format: int64
                        type: integer
                      totalMaxNodeCount:
                        format: int64
                        type: integer
                      totalMinNodeCount:
                        format: int64
                        type: integer
                    type: object
                  bestEffortProvisioning:
                    description: BestEffortProvisioning is immutable.
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      enabled:
                        type: boolean
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      minProvisionNodes:
                        format: int64
                        type: integer
                    type: object
                  clear:
                    description: Clear holds the JSON names of the fields that are
                      null, and "field.key" for an entry of a map. Each struct within
                      has its own.
                    items:
                      type: string
                    type: array
                  config:
                    description: Config is the desired state of a [google.golang.org/api/container/v1.NodeConfig].
                    properties:
                      accelerators:
                        description: Accelerators is replaced whole. Its order has
                          no meaning. It recreates the nodes when it changes. It cannot
                          be cleared.
                        items:
                          description: AcceleratorConfig is the desired state of a
                            [google.golang.org/api/container/v1.AcceleratorConfig].
                          properties:
                            acceleratorCount:
                              format: int64
                              type: integer
                            acceleratorType:
                              description: AcceleratorType identifies the item.
                              type: string
                            clear:
                              items:
                                type: string
                              type: array
                            gpuDriverInstallationConfig:
                              description: GPUDriverInstallationConfig is the desired
                                state of a [google.golang.org/api/container/v1.GPUDriverInstallationConfig].
                              properties:
                                clear:
                                  items:
                                    type: string
                                  type: array
                                gpuDriverVersion:
                                  description: GpuDriverVersion is INSTALLATION_DISABLED,
                                    DEFAULT, LATEST, SPECIFIC or a newer value. It
                                    defaults to INSTALLATION_DISABLED. It is DEFAULT
                                    where the server chooses.
                                  pattern: ^[A-Z0-9_]*$
                                  type: string
                                held:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                specificVersion:
                                  type: string
                              type: object
                            gpuPartitionSize:
                              type: string
                            gpuSharingConfig:
                              description: GPUSharingConfig is the desired state of
                                a [google.golang.org/api/container/v1.GPUSharingConfig].
                              properties:
                                clear:
                                  items:
                                    type: string
                                  type: array
                                gpuSharingStrategy:
                                  description: GpuSharingStrategy is TIME_SHARING,
                                    MPS or a newer value.
                                  pattern: ^[A-Z0-9_]*$
                                  type: string
                                held:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                maxSharedClientsPerGpu:
                                  format: int64
                                  type: integer
                              type: object
                            held:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                          type: object
                        type: array
                      advancedMachineFeatures:
                        description: AdvancedMachineFeatures is immutable.
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          enableNestedVirtualization:
                            type: boolean
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          performanceMonitoringUnit:
                            description: PerformanceMonitoringUnit is ARCHITECTURAL,
                              STANDARD, ENHANCED or a newer value.
                            pattern: ^[A-Z0-9_]*$
                            type: string
                          threadsPerCore:
                            format: int64
                            type: integer
                        type: object
                      bootDisk:
                        description: BootDisk cannot be cleared.
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          diskType:
                            description: DiskType recreates the nodes when it changes.
                              It cannot be cleared.
                            type: string
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          provisionedIops:
                            description: ProvisionedIops recreates the nodes when
                              it changes.
                            format: int64
                            type: integer
                          provisionedThroughput:
                            description: ProvisionedThroughput recreates the nodes
                              when it changes.
                            format: int64
                            type: integer
                          sizeGb:
                            description: SizeGb recreates the nodes when it changes.
                              It cannot be cleared.
                            format: int64
                            type: integer
                        type: object
                      bootDiskKmsKey:
                        description: BootDiskKmsKey is immutable.
                        type: string
                      clear:
                        items:
                          type: string
                        type: array
                      confidentialNodes:
                        description: ConfidentialNodes recreates the nodes when it
                          changes.
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          confidentialInstanceType:
                            description: ConfidentialInstanceType is SEV, SEV_SNP,
                              TDX or a newer value.
                            pattern: ^[A-Z0-9_]*$
                            type: string
                          enabled:
                            type: boolean
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      consolidationDelay:
                        description: ConsolidationDelay recreates the nodes when it
                          changes. It cannot be cleared.
                        type: string
                      containerdConfig:
                        description: ContainerdConfig recreates the nodes when it
                          changes.
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          privateRegistryAccessConfig:
                            description: PrivateRegistryAccessConfig is the desired
                              state of a [google.golang.org/api/container/v1.PrivateRegistryAccessConfig].
                            properties:
                              certificateAuthorityDomainConfig:
                                description: CertificateAuthorityDomainConfig is replaced
                                  whole.
                                items:
                                  description: CertificateAuthorityDomainConfig is
                                    the desired state of a [google.golang.org/api/container/v1.CertificateAuthorityDomainConfig].
                                  properties:
                                    clear:
                                      items:
                                        type: string
                                      type: array
                                    fqdns:
                                      description: Fqdns is replaced whole. Its order
                                        has no meaning.
                                      items:
                                        type: string
                                      type: array
                                    gcpSecretManagerCertificateConfig:
                                      description: GCPSecretManagerCertificateConfig
                                        is the desired state of a [google.golang.org/api/container/v1.GCPSecretManagerCertificateConfig].
                                      properties:
                                        clear:
                                          items:
                                            type: string
                                          type: array
                                        held:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                        secretUri:
                                          type: string
                                      type: object
                                    held:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                  type: object
                                type: array
                              clear:
                                items:
                                  type: string
                                type: array
                              enabled:
                                type: boolean
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                            type: object
                          registryHosts:
                            description: RegistryHosts is replaced whole. It holds
                              at most 25.
                            items:
                              description: RegistryHostConfig is the desired state
                                of a [google.golang.org/api/container/v1.RegistryHostConfig].
                              properties:
                                clear:
                                  items:
                                    type: string
                                  type: array
                                held:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                hosts:
                                  description: Hosts is replaced whole. It holds at
                                    most 10.
                                  items:
                                    description: HostConfig is the desired state of
                                      a [google.golang.org/api/container/v1.HostConfig].
                                    properties:
                                      ca:
                                        description: Ca is replaced whole.
                                        items:
                                          description: CertificateConfig is the desired
                                            state of a [google.golang.org/api/container/v1.CertificateConfig].
                                          properties:
                                            clear:
                                              items:
                                                type: string
                                              type: array
                                            gcpSecretManagerSecretUri:
                                              type: string
                                            held:
                                              type: object
                                              x-kubernetes-preserve-unknown-fields: true
                                          type: object
                                        type: array
                                      capabilities:
                                        description: Capabilities is replaced whole.
                                          Its order has no meaning. A host without
                                          any has them all. It takes HOST_CAPABILITY_PULL,
                                          HOST_CAPABILITY_RESOLVE, HOST_CAPABILITY_PUSH
                                          and newer values.
                                        items:
                                          description: HostCapability is an enum.
                                            A newer value than those listed here is
                                            sent as it is.
                                          pattern: ^[A-Z0-9_]*$
                                          type: string
                                        type: array
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      client:
                                        description: Client is replaced whole.
                                        items:
                                          description: CertificateConfigPair is the
                                            desired state of a [google.golang.org/api/container/v1.CertificateConfigPair].
                                          properties:
                                            cert:
                                              description: CertificateConfig is the
                                                desired state of a [google.golang.org/api/container/v1.CertificateConfig].
                                              properties:
                                                clear:
                                                  items:
                                                    type: string
                                                  type: array
                                                gcpSecretManagerSecretUri:
                                                  type: string
                                                held:
                                                  type: object
                                                  x-kubernetes-preserve-unknown-fields: true
                                              type: object
                                            clear:
                                              items:
                                                type: string
                                              type: array
                                            held:
                                              type: object
                                              x-kubernetes-preserve-unknown-fields: true
                                            key:
                                              description: CertificateConfig is the
                                                desired state of a [google.golang.org/api/container/v1.CertificateConfig].
                                              properties:
                                                clear:
                                                  items:
                                                    type: string
                                                  type: array
                                                gcpSecretManagerSecretUri:
                                                  type: string
                                                held:
                                                  type: object
                                                  x-kubernetes-preserve-unknown-fields: true
                                              type: object
                                          type: object
                                        type: array
                                      dialTimeout:
                                        description: DialTimeout defaults to "30s".
                                        type: string
                                      header:
                                        description: Header is replaced whole.
                                        items:
                                          description: RegistryHeader is the desired
                                            state of a [google.golang.org/api/container/v1.RegistryHeader].
                                          properties:
                                            clear:
                                              items:
                                                type: string
                                              type: array
                                            held:
                                              type: object
                                              x-kubernetes-preserve-unknown-fields: true
                                            key:
                                              description: Key identifies the item.
                                              type: string
                                            value:
                                              description: Value is replaced whole.
                                                It is a secret.
                                              items:
                                                type: string
                                              type: array
                                          type: object
                                        type: array
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                      host:
                                        description: Host identifies the item.
                                        type: string
                                      overridePath:
                                        type: boolean
                                    type: object
                                  type: array
                                server:
                                  description: Server identifies the item.
                                  type: string
                              type: object
                            type: array
                          writableCgroups:
                            description: WritableCgroups is the desired state of a
                              [google.golang.org/api/container/v1.WritableCgroups].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              enabled:
                                type: boolean
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                            type: object
                        type: object
                      diskSizeGb:
                        description: DiskSizeGb recreates the nodes when it changes.
                          It cannot be cleared.
                        format: int64
                        type: integer
                      diskType:
                        description: DiskType recreates the nodes when it changes.
                          It cannot be cleared.
                        type: string
                      enableConfidentialStorage:
                        description: EnableConfidentialStorage is immutable.
                        type: boolean
                      ephemeralStorageLocalSsdConfig:
                        description: EphemeralStorageLocalSsdConfig is immutable.
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          dataCacheCount:
                            format: int64
                            type: integer
                          ephemeralCapacityGb:
                            format: int64
                            type: integer
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          localSsdCount:
                            format: int64
                            type: integer
                        type: object
                      fastSocket:
                        description: FastSocket recreates the nodes when it changes.
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          enabled:
                            type: boolean
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      flexStart:
                        description: FlexStart recreates the nodes when it changes.
                        type: boolean
                      gcfsConfig:
                        description: GcfsConfig recreates the nodes when it changes.
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          enabled:
                            type: boolean
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      gpuDirectConfig:
                        description: GpuDirectConfig is immutable.
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          gpuDirectStrategy:
                            description: GpuDirectStrategy is RDMA or a newer value.
                            pattern: ^[A-Z0-9_]*$
                            type: string
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      gvnic:
                        description: Gvnic recreates the nodes when it changes.
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          enabled:
                            type: boolean
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      imageType:
                        description: ImageType recreates the nodes when it changes.
                          It cannot be cleared.
                        type: string
                      kubeletConfig:
                        description: KubeletConfig recreates the nodes when it changes.
                        properties:
                          allowedUnsafeSysctls:
                            description: AllowedUnsafeSysctls is replaced whole. Its
                              order has no meaning.
                            items:
                              type: string
                            type: array
                          clear:
                            items:
                              type: string
                            type: array
                          containerLogMaxFiles:
                            description: ContainerLogMaxFiles defaults to 5. It is
                              from 2 to 10.
                            format: int64
                            type: integer
                          containerLogMaxSize:
                            description: ContainerLogMaxSize defaults to "10Mi".
                            type: string
                          containerLogMaxWorkers:
                            description: ContainerLogMaxWorkers defaults to 1. It
                              is from 1 to 10.
                            format: int64
                            type: integer
                          containerLogMonitorInterval:
                            description: ContainerLogMonitorInterval defaults to "10s".
                            type: string
                          cpuCfsQuota:
                            description: CpuCfsQuota defaults to true.
                            type: boolean
                          cpuCfsQuotaPeriod:
                            description: CpuCfsQuotaPeriod defaults to "100ms".
                            type: string
                          cpuManagerPolicy:
                            description: CpuManagerPolicy defaults to "none".
                            type: string
                          crashLoopBackOff:
                            description: CrashLoopBackOffConfig is the desired state
                              of a [google.golang.org/api/container/v1.CrashLoopBackOffConfig].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              maxContainerRestartPeriod:
                                description: MaxContainerRestartPeriod defaults to
                                  "300s".
                                type: string
                            type: object
                          evictionMaxPodGracePeriodSeconds:
                            description: EvictionMaxPodGracePeriodSeconds is from
                              0 to 300.
                            format: int64
                            type: integer
                          evictionMinimumReclaim:
                            description: EvictionMinimumReclaim is the desired state
                              of a [google.golang.org/api/container/v1.EvictionMinimumReclaim].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              imagefsAvailable:
                                description: ImagefsAvailable defaults to "0%".
                                type: string
                              imagefsInodesFree:
                                description: ImagefsInodesFree defaults to "0%".
                                type: string
                              memoryAvailable:
                                description: MemoryAvailable defaults to "0%".
                                type: string
                              nodefsAvailable:
                                description: NodefsAvailable defaults to "0%".
                                type: string
                              nodefsInodesFree:
                                description: NodefsInodesFree defaults to "0%".
                                type: string
                              pidAvailable:
                                description: PidAvailable defaults to "0%".
                                type: string
                            type: object
                          evictionSoft:
                            description: EvictionSignals is the desired state of a
                              [google.golang.org/api/container/v1.EvictionSignals].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              imagefsAvailable:
                                type: string
                              imagefsInodesFree:
                                type: string
                              memoryAvailable:
                                type: string
                              nodefsAvailable:
                                type: string
                              nodefsInodesFree:
                                type: string
                              pidAvailable:
                                type: string
                            type: object
                          evictionSoftGracePeriod:
                            description: EvictionGracePeriod is the desired state
                              of a [google.golang.org/api/container/v1.EvictionGracePeriod].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              imagefsAvailable:
                                type: string
                              imagefsInodesFree:
                                type: string
                              memoryAvailable:
                                type: string
                              nodefsAvailable:
                                type: string
                              nodefsInodesFree:
                                type: string
                              pidAvailable:
                                type: string
                            type: object
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          imageGcHighThresholdPercent:
                            description: ImageGcHighThresholdPercent defaults to 85.
                              It is from 10 to 85.
                            format: int64
                            type: integer
                          imageGcLowThresholdPercent:
                            description: ImageGcLowThresholdPercent defaults to 80.
                              It is from 10 to 85.
                            format: int64
                            type: integer
                          imageMaximumGcAge:
                            description: ImageMaximumGcAge defaults to "0s".
                            type: string
                          imageMinimumGcAge:
                            description: ImageMinimumGcAge defaults to "2m".
                            type: string
                          insecureKubeletReadonlyPortEnabled:
                            type: boolean
                          maxParallelImagePulls:
                            description: MaxParallelImagePulls is from 2 to 5.
                            format: int64
                            type: integer
                          memoryManager:
                            description: MemoryManager is the desired state of a [google.golang.org/api/container/v1.MemoryManager].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              policy:
                                description: Policy defaults to "None".
                                type: string
                            type: object
                          podPidsLimit:
                            description: PodPidsLimit is from 1024 to 4194304.
                            format: int64
                            type: integer
                          reservedResourcesConfig:
                            description: ReservedResourcesConfig is the desired state
                              of a [google.golang.org/api/container/v1.ReservedResourcesConfig].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              cpuReservedMillicore:
                                format: int64
                                type: integer
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              memoryReservedMib:
                                format: int64
                                type: integer
                            type: object
                          reservedSystemCpus:
                            type: string
                          shutdownGracePeriodCriticalPodsSeconds:
                            description: ShutdownGracePeriodCriticalPodsSeconds defaults
                              to 15. It is from 0 to 120.
                            format: int64
                            type: integer
                          shutdownGracePeriodSeconds:
                            description: ShutdownGracePeriodSeconds defaults to 30.
                            format: int64
                            type: integer
                          singleProcessOomKill:
                            type: boolean
                          topologyManager:
                            description: TopologyManager is the desired state of a
                              [google.golang.org/api/container/v1.TopologyManager].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              policy:
                                description: Policy defaults to "none".
                                type: string
                              scope:
                                description: Scope defaults to "container".
                                type: string
                            type: object
                        type: object
                      labels:
                        additionalProperties:
                          type: string
                        description: Labels merges by key.
                        type: object
                      linuxNodeConfig:
                        description: LinuxNodeConfig recreates the nodes when it changes.
                        properties:
                          accurateTimeConfig:
                            description: AccurateTimeConfig is the desired state of
                              a [google.golang.org/api/container/v1.AccurateTimeConfig].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              enablePtpKvmTimeSync:
                                type: boolean
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                            type: object
                          additionalEtcHosts:
                            description: AdditionalEtcHosts is replaced whole.
                            items:
                              description: EtcHostsEntry is the desired state of a
                                [google.golang.org/api/container/v1.EtcHostsEntry].
                              properties:
                                clear:
                                  items:
                                    type: string
                                  type: array
                                held:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                host:
                                  type: string
                                ip:
                                  type: string
                              type: object
                            type: array
                          additionalEtcResolvConf:
                            description: AdditionalEtcResolvConf is replaced whole.
                            items:
                              description: ResolvedConfEntry is the desired state
                                of a [google.golang.org/api/container/v1.ResolvedConfEntry].
                              properties:
                                clear:
                                  items:
                                    type: string
                                  type: array
                                held:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                key:
                                  type: string
                                value:
                                  description: Value is replaced whole.
                                  items:
                                    type: string
                                  type: array
                              type: object
                            type: array
                          additionalEtcSystemdResolvedConf:
                            description: AdditionalEtcSystemdResolvedConf is replaced
                              whole.
                            items:
                              description: ResolvedConfEntry is the desired state
                                of a [google.golang.org/api/container/v1.ResolvedConfEntry].
                              properties:
                                clear:
                                  items:
                                    type: string
                                  type: array
                                held:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                key:
                                  type: string
                                value:
                                  description: Value is replaced whole.
                                  items:
                                    type: string
                                  type: array
                              type: object
                            type: array
                          cgroupMode:
                            description: CgroupMode is CGROUP_MODE_V1, CGROUP_MODE_V2
                              or a newer value.
                            pattern: ^[A-Z0-9_]*$
                            type: string
                          clear:
                            items:
                              type: string
                            type: array
                          customNodeInit:
                            description: CustomNodeInit is the desired state of a
                              [google.golang.org/api/container/v1.CustomNodeInit].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              initScript:
                                description: InitScript is the desired state of a
                                  [google.golang.org/api/container/v1.InitScript].
                                properties:
                                  args:
                                    description: Args is replaced whole.
                                    items:
                                      type: string
                                    type: array
                                  clear:
                                    items:
                                      type: string
                                    type: array
                                  gcpSecretManagerSecretUri:
                                    type: string
                                  gcsGeneration:
                                    format: int64
                                    type: integer
                                  gcsUri:
                                    type: string
                                  held:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                type: object
                            type: object
                          diskIoScheduler:
                            description: DiskIoScheduler is the desired state of a
                              [google.golang.org/api/container/v1.DiskIoScheduler].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              nodeAttachedDiskIoScheduler:
                                type: string
                              nodeSystemIoScheduler:
                                type: string
                            type: object
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          hugepages:
                            description: HugepagesConfig is the desired state of a
                              [google.golang.org/api/container/v1.HugepagesConfig].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              hugepageSize1g:
                                format: int64
                                type: integer
                              hugepageSize2m:
                                format: int64
                                type: integer
                            type: object
                          kernelOverrides:
                            description: KernelOverrides is the desired state of a
                              [google.golang.org/api/container/v1.KernelOverrides].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              kernelCommandlineOverrides:
                                description: KernelCommandlineOverrides is the desired
                                  state of a [google.golang.org/api/container/v1.KernelCommandlineOverrides].
                                properties:
                                  clear:
                                    items:
                                      type: string
                                    type: array
                                  held:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  initOnAlloc:
                                    description: InitOnAlloc is INIT_ON_ALLOC_OFF
                                      or a newer value.
                                    pattern: ^[A-Z0-9_]*$
                                    type: string
                                  specRstackOverflow:
                                    description: SpecRstackOverflow is SPEC_RSTACK_OVERFLOW_OFF
                                      or a newer value.
                                    pattern: ^[A-Z0-9_]*$
                                    type: string
                                type: object
                              lruGen:
                                description: LRUGen is the desired state of a [google.golang.org/api/container/v1.LRUGen].
                                properties:
                                  clear:
                                    items:
                                      type: string
                                    type: array
                                  enabled:
                                    type: boolean
                                  held:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  minTtlMs:
                                    format: int64
                                    type: integer
                                type: object
                            type: object
                          nodeKernelModuleLoading:
                            description: KernelModuleLoading is the desired state
                              of a [google.golang.org/api/container/v1.NodeKernelModuleLoading].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              policy:
                                description: Policy is ENFORCE_SIGNED_MODULES, DO_NOT_ENFORCE_SIGNED_MODULES
                                  or a newer value. It defaults to DO_NOT_ENFORCE_SIGNED_MODULES.
                                pattern: ^[A-Z0-9_]*$
                                type: string
                            type: object
                          nodeVfioConfig:
                            description: VfioConfig is the desired state of a [google.golang.org/api/container/v1.NodeVfioConfig].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              dmaEntryLimit:
                                description: DmaEntryLimit defaults to 65535. It is
                                  from 65535 to 4194304.
                                format: int64
                                type: integer
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                            type: object
                          swapConfig:
                            description: SwapConfig is the desired state of a [google.golang.org/api/container/v1.SwapConfig].
                            properties:
                              bootDiskProfile:
                                description: BootDiskProfile is the desired state
                                  of a [google.golang.org/api/container/v1.BootDiskProfile].
                                properties:
                                  clear:
                                    items:
                                      type: string
                                    type: array
                                  held:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  swapSizeGib:
                                    format: int64
                                    type: integer
                                  swapSizePercent:
                                    description: SwapSizePercent is from 0 to 100.
                                    format: int64
                                    type: integer
                                type: object
                              clear:
                                items:
                                  type: string
                                type: array
                              dedicatedLocalSsdProfile:
                                description: DedicatedLocalSsdProfile is the desired
                                  state of a [google.golang.org/api/container/v1.DedicatedLocalSsdProfile].
                                properties:
                                  clear:
                                    items:
                                      type: string
                                    type: array
                                  diskCount:
                                    format: int64
                                    type: integer
                                  held:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                type: object
                              enabled:
                                type: boolean
                              encryptionConfig:
                                description: EncryptionConfig is the desired state
                                  of a [google.golang.org/api/container/v1.EncryptionConfig].
                                properties:
                                  clear:
                                    items:
                                      type: string
                                    type: array
                                  disabled:
                                    type: boolean
                                  held:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                type: object
                              ephemeralLocalSsdProfile:
                                description: EphemeralLocalSsdProfile is the desired
                                  state of a [google.golang.org/api/container/v1.EphemeralLocalSsdProfile].
                                properties:
                                  clear:
                                    items:
                                      type: string
                                    type: array
                                  held:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  swapSizeGib:
                                    format: int64
                                    type: integer
                                  swapSizePercent:
                                    description: SwapSizePercent is from 0 to 100.
                                    format: int64
                                    type: integer
                                type: object
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                            type: object
                          sysctls:
                            additionalProperties:
                              type: string
                            description: Sysctls merges by key.
                            type: object
                          timeZone:
                            type: string
                          transparentHugepageDefrag:
                            description: TransparentHugepageDefrag is TRANSPARENT_HUGEPAGE_DEFRAG_ALWAYS,
                              TRANSPARENT_HUGEPAGE_DEFRAG_DEFER, TRANSPARENT_HUGEPAGE_DEFRAG_DEFER_WITH_MADVISE,
                              TRANSPARENT_HUGEPAGE_DEFRAG_MADVISE, TRANSPARENT_HUGEPAGE_DEFRAG_NEVER
                              or a newer value. It defaults to TRANSPARENT_HUGEPAGE_DEFRAG_MADVISE.
                            pattern: ^[A-Z0-9_]*$
                            type: string
                          transparentHugepageEnabled:
                            description: TransparentHugepageEnabled is TRANSPARENT_HUGEPAGE_ENABLED_ALWAYS,
                              TRANSPARENT_HUGEPAGE_ENABLED_MADVISE, TRANSPARENT_HUGEPAGE_ENABLED_NEVER
                              or a newer value. It defaults to TRANSPARENT_HUGEPAGE_ENABLED_MADVISE.
                            pattern: ^[A-Z0-9_]*$
                            type: string
                        type: object
                      localNvmeSsdBlockConfig:
                        description: LocalNvmeSsdBlockConfig is immutable.
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          localSsdCount:
                            format: int64
                            type: integer
                        type: object
                      localSsdCount:
                        description: LocalSsdCount is immutable.
                        format: int64
                        type: integer
                      localSsdEncryptionMode:
                        description: LocalSsdEncryptionMode is STANDARD_ENCRYPTION,
                          EPHEMERAL_KEY_ENCRYPTION or a newer value. It defaults to
                          STANDARD_ENCRYPTION. It is immutable.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                      loggingConfig:
                        description: LoggingConfig recreates the nodes when it changes.
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          variantConfig:
                            description: LoggingVariantConfig is the desired state
                              of a [google.golang.org/api/container/v1.LoggingVariantConfig].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              variant:
                                description: Variant is DEFAULT, MAX_THROUGHPUT or
                                  a newer value. It defaults to DEFAULT.
                                pattern: ^[A-Z0-9_]*$
                                type: string
                            type: object
                        type: object
                      machineType:
                        description: MachineType recreates the nodes when it changes.
                          It cannot be cleared.
                        type: string
                      maxRunDuration:
                        description: MaxRunDuration recreates the nodes when it changes.
                          It cannot be cleared.
                        type: string
                      metadata:
                        additionalProperties:
                          type: string
                        description: Metadata merges by key. It is immutable.
                        type: object
                      minCpuPlatform:
                        description: MinCpuPlatform is immutable.
                        type: string
                      nodeGroup:
                        description: NodeGroup is immutable.
                        type: string
                      nodeImageConfig:
                        description: NodeImageConfig cannot be cleared.
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          image:
                            description: Image recreates the nodes when it changes.
                              It cannot be cleared.
                            type: string
                          imageProject:
                            description: ImageProject recreates the nodes when it
                              changes. It cannot be cleared.
                            type: string
                        type: object
                      oauthScopes:
                        description: OauthScopes is replaced whole. Its order has
                          no meaning. It is immutable.
                        items:
                          type: string
                        type: array
                      preemptible:
                        description: Preemptible is immutable.
                        type: boolean
                      reservationAffinity:
                        description: ReservationAffinity is immutable.
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          consumeReservationType:
                            description: ConsumeReservationType is NO_RESERVATION,
                              ANY_RESERVATION, SPECIFIC_RESERVATION, ANY_RESERVATION_THEN_FAIL
                              or a newer value. It defaults to ANY_RESERVATION.
                            pattern: ^[A-Z0-9_]*$
                            type: string
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          key:
                            type: string
                          values:
                            description: Values is replaced whole. Its order has no
                              meaning.
                            items:
                              type: string
                            type: array
                        type: object
                      resourceLabels:
                        additionalProperties:
                          type: string
                        description: ResourceLabels merges by key. It recreates the
                          nodes when it changes.
                        type: object
                      resourceManagerTags:
                        description: ResourceManagerTags is the desired state of a
                          [google.golang.org/api/container/v1.ResourceManagerTags].
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          tags:
                            additionalProperties:
                              type: string
                            description: Tags merges by key. It holds at most 5.
                            type: object
                        type: object
                      sandboxConfig:
                        description: SandboxConfig is immutable.
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          type:
                            description: Type is GVISOR, MICROVM or a newer value.
                            pattern: ^[A-Z0-9_]*$
                            type: string
                        type: object
                      secondaryBootDiskUpdateStrategy:
                        description: SecondaryBootDiskUpdateStrategy is immutable.
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      secondaryBootDisks:
                        description: SecondaryBootDisks is replaced whole. Its order
                          has no meaning. It is immutable.
                        items:
                          description: SecondaryBootDisk is the desired state of a
                            [google.golang.org/api/container/v1.SecondaryBootDisk].
                          properties:
                            clear:
                              items:
                                type: string
                              type: array
                            diskImage:
                              type: string
                            held:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            mode:
                              description: Mode is CONTAINER_IMAGE_CACHE or a newer
                                value.
                              pattern: ^[A-Z0-9_]*$
                              type: string
                          type: object
                        type: array
                      serviceAccount:
                        description: ServiceAccount defaults to "default". It is "default"
                          where the server chooses. It is immutable.
                        type: string
                      shieldedInstanceConfig:
                        description: ShieldedInstanceConfig is immutable.
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          enableIntegrityMonitoring:
                            description: EnableIntegrityMonitoring is true where the
                              server chooses.
                            type: boolean
                          enableSecureBoot:
                            type: boolean
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      soleTenantConfig:
                        description: SoleTenantConfig is immutable.
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          minNodeCpus:
                            format: int64
                            type: integer
                          nodeAffinities:
                            description: NodeAffinities is replaced whole. Its order
                              has no meaning.
                            items:
                              description: NodeAffinity is the desired state of a
                                [google.golang.org/api/container/v1.NodeAffinity].
                              properties:
                                clear:
                                  items:
                                    type: string
                                  type: array
                                held:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                key:
                                  type: string
                                operator:
                                  description: Operator is IN, NOT_IN or a newer value.
                                  pattern: ^[A-Z0-9_]*$
                                  type: string
                                values:
                                  description: Values is replaced whole. Its order
                                    has no meaning.
                                  items:
                                    type: string
                                  type: array
                              type: object
                            type: array
                        type: object
                      spot:
                        description: Spot is immutable.
                        type: boolean
                      storagePools:
                        description: StoragePools is replaced whole. Its order has
                          no meaning. It recreates the nodes when it changes. It cannot
                          be cleared.
                        items:
                          type: string
                        type: array
                      tags:
                        description: Tags is replaced whole. Its order has no meaning.
                        items:
                          type: string
                        type: array
                      taintConfig:
                        description: TaintConfig is the desired state of a [google.golang.org/api/container/v1.TaintConfig].
                        properties:
                          architectureTaintBehavior:
                            description: ArchitectureTaintBehavior is NONE, ARM or
                              a newer value. It defaults to ARM.
                            pattern: ^[A-Z0-9_]*$
                            type: string
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      taints:
                        description: Taints merges by item.
                        items:
                          description: Taint is the desired state of a [google.golang.org/api/container/v1.NodeTaint].
                          properties:
                            clear:
                              items:
                                type: string
                              type: array
                            effect:
                              description: Effect is NO_SCHEDULE, PREFER_NO_SCHEDULE,
                                NO_EXECUTE or a newer value. It identifies the item.
                              pattern: ^[A-Z0-9_]*$
                              type: string
                            held:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            key:
                              description: Key identifies the item.
                              type: string
                            remove:
                              description: Remove deletes the item that has this one's
                                key, if it is there.
                              type: boolean
                            value:
                              type: string
                          required:
                          - effect
                          - key
                          type: object
                        type: array
                        x-kubernetes-list-map-keys:
                        - key
                        - effect
                        x-kubernetes-list-type: map
                      windowsNodeConfig:
                        description: WindowsNodeConfig recreates the nodes when it
                          changes.
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          osVersion:
                            description: OsVersion is OS_VERSION_LTSC2019, OS_VERSION_LTSC2022
                              or a newer value.
                            pattern: ^[A-Z0-9_]*$
                            type: string
                        type: object
                      workloadMetadataConfig:
                        description: WorkloadMetadataConfig recreates the nodes when
                          it changes. It is cleared only by a null.
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          mode:
                            description: Mode is GCE_METADATA, GKE_METADATA or a newer
                              value.
                            pattern: ^[A-Z0-9_]*$
                            type: string
                        type: object
                    type: object
                  held:
                    description: Held holds the members that the other fields cannot.
                      See [ParseSpec] and [Spec.UnmarshalJSON].
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  initialNodeCount:
                    description: InitialNodeCount is ignored by an update.
                    format: int64
                    type: integer
                  locations:
                    description: Locations is replaced whole. Its order has no meaning.
                      It cannot be cleared.
                    items:
                      type: string
                    type: array
                  maintenancePolicy:
                    description: MaintenancePolicy is the desired state of a [google.golang.org/api/container/v1.NodePoolMaintenancePolicy].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      exclusionUntilEndOfSupport:
                        description: ExclusionUntilEndOfSupport is the desired state
                          of a [google.golang.org/api/container/v1.ExclusionUntilEndOfSupport].
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          enabled:
                            type: boolean
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                    type: object
                  management:
                    description: Management is the desired state of a [google.golang.org/api/container/v1.NodeManagement].
                    properties:
                      autoRepair:
                        description: AutoRepair is on in a new pool.
                        type: boolean
                      autoUpgrade:
                        description: AutoUpgrade is on in a new pool.
                        type: boolean
                      clear:
                        items:
                          type: string
                        type: array
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                    type: object
                  maxPodsConstraint:
                    description: MaxPodsConstraint is immutable.
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      maxPodsPerNode:
                        format: int64
                        type: integer
                    type: object
                  name:
                    description: Name is ignored by an update.
                    type: string
                  networkConfig:
                    description: NetworkConfig is the desired state of a [google.golang.org/api/container/v1.NodeNetworkConfig].
                    properties:
                      acceleratorNetworkProfile:
                        description: AcceleratorNetworkProfile is immutable.
                        type: string
                      additionalNodeNetworkConfigs:
                        description: AdditionalNodeNetworkConfigs is replaced whole.
                          It is immutable.
                        items:
                          description: AdditionalNodeNetworkConfig is the desired
                            state of a [google.golang.org/api/container/v1.AdditionalNodeNetworkConfig].
                          properties:
                            clear:
                              items:
                                type: string
                              type: array
                            held:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            network:
                              type: string
                            subnetwork:
                              type: string
                          type: object
                        type: array
                      additionalPodNetworkConfigs:
                        description: AdditionalPodNetworkConfigs is replaced whole.
                          It is immutable.
                        items:
                          description: AdditionalPodNetworkConfig is the desired state
                            of a [google.golang.org/api/container/v1.AdditionalPodNetworkConfig].
                          properties:
                            clear:
                              items:
                                type: string
                              type: array
                            held:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            maxPodsPerNode:
                              description: MaxPodsConstraint is the desired state
                                of a [google.golang.org/api/container/v1.MaxPodsConstraint].
                              properties:
                                clear:
                                  items:
                                    type: string
                                  type: array
                                held:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                maxPodsPerNode:
                                  format: int64
                                  type: integer
                              type: object
                            networkAttachment:
                              type: string
                            secondaryPodRange:
                              type: string
                            subnetwork:
                              type: string
                          type: object
                        type: array
                      clear:
                        items:
                          type: string
                        type: array
                      createPodRange:
                        description: CreatePodRange is ignored by an update.
                        type: boolean
                      datapathProvider:
                        description: DatapathProvider is LEGACY_DATAPATH, ADVANCED_DATAPATH,
                          MIGRATE_TO_ADVANCED_DATAPATH, MIGRATE_TO_LEGACY_DATAPATH
                          or a newer value. It recreates the nodes when it changes.
                          It cannot be cleared.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                      enablePrivateNodes:
                        description: EnablePrivateNodes recreates the nodes when it
                          changes. It cannot be cleared.
                        type: boolean
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      network:
                        description: Network is immutable.
                        type: string
                      networkPerformanceConfig:
                        description: NetworkPerformanceConfig recreates the nodes
                          when it changes.
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          totalEgressBandwidthTier:
                            description: TotalEgressBandwidthTier is TIER_1 or a newer
                              value.
                            pattern: ^[A-Z0-9_]*$
                            type: string
                        type: object
                      podCidrOverprovisionConfig:
                        description: PodCidrOverprovisionConfig is immutable.
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          disable:
                            type: boolean
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      podIpv4CidrBlock:
                        description: PodIpv4CidrBlock is immutable.
                        type: string
                      podRange:
                        description: PodRange is immutable.
                        type: string
                      subnetwork:
                        description: Subnetwork is immutable.
                        type: string
                    type: object
                  nodeCount:
                    description: NodeCount is the number of nodes in each zone. It
                      cannot stand beside autoscaling.
                    format: int64
                    type: integer
                  nodeDrainConfig:
                    description: DrainConfig is the desired state of a [google.golang.org/api/container/v1.NodeDrainConfig].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      graceTerminationDuration:
                        type: string
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      pdbTimeoutDuration:
                        type: string
                      respectPdbDuringNodePoolDeletion:
                        type: boolean
                    type: object
                  placementPolicy:
                    description: PlacementPolicy is immutable.
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      policyName:
                        type: string
                      tpuTopology:
                        type: string
                      type:
                        description: Type is COMPACT or a newer value.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                    type: object
                  queuedProvisioning:
                    description: QueuedProvisioning recreates the nodes when it changes.
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      enabled:
                        type: boolean
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                    type: object
                  upgradeSettings:
                    description: UpgradeSettings is the desired state of a [google.golang.org/api/container/v1.UpgradeSettings].
                    properties:
                      blueGreenSettings:
                        description: BlueGreenSettings is the desired state of a [google.golang.org/api/container/v1.BlueGreenSettings].
                        properties:
                          autoscaledRolloutPolicy:
                            description: AutoscaledRolloutPolicy is the desired state
                              of a [google.golang.org/api/container/v1.AutoscaledRolloutPolicy].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              waitForDrainDuration:
                                description: WaitForDrainDuration defaults to "259200s".
                                type: string
                            type: object
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          nodePoolSoakDuration:
                            description: NodePoolSoakDuration defaults to "3600s".
                            type: string
                          standardRolloutPolicy:
                            description: StandardRolloutPolicy is the desired state
                              of a [google.golang.org/api/container/v1.StandardRolloutPolicy].
                            properties:
                              batchNodeCount:
                                description: BatchNodeCount is 1 where the server
                                  chooses.
                                format: int64
                                type: integer
                              batchPercentage:
                                description: BatchPercentage is from 0 to 1.
                                type: number
                              batchSoakDuration:
                                description: BatchSoakDuration defaults to "0s".
                                type: string
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                            type: object
                        type: object
                      clear:
                        items:
                          type: string
                        type: array
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      maxSurge:
                        format: int64
                        type: integer
                      maxUnavailable:
                        format: int64
                        type: integer
                      strategy:
                        description: Strategy is BLUE_GREEN, SURGE, SHORT_LIVED or
                          a newer value. It defaults to SURGE.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                    type: object
                  version:
                    description: Version recreates the nodes when it changes. It cannot
                      be cleared.
                    type: string
                type: object
              owns:
                description: |-
                  Owns is Resource, to create the resource if need be and to delete it with this object,
                  or Fields, to edit a resource that is there and to give back the edits when this object goes.
                enum:
                - Resource
                - Fields
                type: string
              path:
                description: Path is the resource's, such as projects/P/global/urlMaps/NAME.
                maxLength: 512
                type: string
                x-kubernetes-validations:
                - message: path is immutable
                  rule: self == oldSelf
              urlMap:
                description: |-
                  Spec is the desired state of a [google.golang.org/api/compute/v1.UrlMap].
                  A nil field or an empty enum keeps what is there. Any other value sets it, zero included.
                properties:
                  clear:
                    description: Clear holds the JSON names of the fields that are
                      null, and "field.key" for an entry of a map. Each struct within
                      has its own.
                    items:
                      type: string
                    type: array
                  defaultCustomErrorResponsePolicy:
                    description: ErrorResponsePolicy is the desired state of a [google.golang.org/api/compute/v1.CustomErrorResponsePolicy].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      errorResponseRules:
                        description: ErrorResponseRules is replaced whole. Its order
                          has no meaning.
                        items:
                          description: ErrorResponseRule is the desired state of a
                            [google.golang.org/api/compute/v1.CustomErrorResponsePolicyCustomErrorResponseRule].
                          properties:
                            clear:
                              items:
                                type: string
                              type: array
                            held:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            matchResponseCodes:
                              description: MatchResponseCodes identifies the item.
                                Its order has no meaning.
                              items:
                                type: string
                              type: array
                            overrideResponseCode:
                              description: OverrideResponseCode is from 0 to 599.
                              format: int64
                              type: integer
                            path:
                              type: string
                          type: object
                        type: array
                      errorService:
                        type: string
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                    type: object
                  defaultRouteAction:
                    description: RouteAction is the desired state of a [google.golang.org/api/compute/v1.HttpRouteAction].
                    properties:
                      cachePolicy:
                        description: CachePolicy is the desired state of a [google.golang.org/api/compute/v1.CachePolicy].
                        properties:
                          cacheBypassRequestHeaderNames:
                            description: CacheBypassRequestHeaderNames is replaced
                              whole. Its order has no meaning. It holds at most 5.
                            items:
                              type: string
                            type: array
                          cacheKeyPolicy:
                            description: CacheKeyPolicy is the desired state of a
                              [google.golang.org/api/compute/v1.CachePolicyCacheKeyPolicy].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              excludedQueryParameters:
                                description: ExcludedQueryParameters is replaced whole.
                                  Its order has no meaning.
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              includeHost:
                                type: boolean
                              includeProtocol:
                                type: boolean
                              includeQueryString:
                                type: boolean
                              includedCookieNames:
                                description: IncludedCookieNames is replaced whole.
                                  Its order has no meaning. It holds at most 5.
                                items:
                                  type: string
                                type: array
                              includedHeaderNames:
                                description: IncludedHeaderNames is replaced whole.
                                  Its order has no meaning.
                                items:
                                  type: string
                                type: array
                              includedQueryParameters:
                                description: IncludedQueryParameters is replaced whole.
                                  Its order has no meaning.
                                items:
                                  type: string
                                type: array
                            type: object
                          cacheMode:
                            description: CacheMode is BYPASS_CACHE, CACHE_ALL_STATIC,
                              FORCE_CACHE_ALL, USE_ORIGIN_HEADERS or a newer value.
                              It defaults to CACHE_ALL_STATIC.
                            pattern: ^[A-Z0-9_]*$
                            type: string
                          clear:
                            items:
                              type: string
                            type: array
                          clientTtl:
                            description: Duration is the desired state of a [google.golang.org/api/compute/v1.Duration].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              nanos:
                                description: Nanos is from 0 to 999999999.
                                format: int64
                                type: integer
                              seconds:
                                description: Seconds is 0 or more.
                                format: int64
                                type: integer
                            type: object
                          defaultTtl:
                            description: Duration is the desired state of a [google.golang.org/api/compute/v1.Duration].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              nanos:
                                description: Nanos is from 0 to 999999999.
                                format: int64
                                type: integer
                              seconds:
                                description: Seconds is 0 or more.
                                format: int64
                                type: integer
                            type: object
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          maxTtl:
                            description: Duration is the desired state of a [google.golang.org/api/compute/v1.Duration].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              nanos:
                                description: Nanos is from 0 to 999999999.
                                format: int64
                                type: integer
                              seconds:
                                description: Seconds is 0 or more.
                                format: int64
                                type: integer
                            type: object
                          negativeCaching:
                            description: NegativeCaching defaults to true.
                            type: boolean
                          negativeCachingPolicy:
                            description: NegativeCachingPolicy is replaced whole.
                              Its order has no meaning.
                            items:
                              description: NegativeCachingPolicy is the desired state
                                of a [google.golang.org/api/compute/v1.CachePolicyNegativeCachingPolicy].
                              properties:
                                clear:
                                  items:
                                    type: string
                                  type: array
                                code:
                                  description: Code identifies the item. It is from
                                    300 to 599.
                                  format: int64
                                  type: integer
                                held:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                ttl:
                                  description: Duration is the desired state of a
                                    [google.golang.org/api/compute/v1.Duration].
                                  properties:
                                    clear:
                                      items:
                                        type: string
                                      type: array
                                    held:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    nanos:
                                      description: Nanos is from 0 to 999999999.
                                      format: int64
                                      type: integer
                                    seconds:
                                      description: Seconds is 0 or more.
                                      format: int64
                                      type: integer
                                  type: object
                              type: object
                            type: array
                          requestCoalescing:
                            description: RequestCoalescing defaults to true.
                            type: boolean
                          serveWhileStale:
                            description: Duration is the desired state of a [google.golang.org/api/compute/v1.Duration].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              nanos:
                                description: Nanos is from 0 to 999999999.
                                format: int64
                                type: integer
                              seconds:
                                description: Seconds is 0 or more.
                                format: int64
                                type: integer
                            type: object
                        type: object
                      clear:
                        items:
                          type: string
                        type: array
                      corsPolicy:
                        description: CorsPolicy is the desired state of a [google.golang.org/api/compute/v1.CorsPolicy].
                        properties:
                          allowCredentials:
                            type: boolean
                          allowHeaders:
                            description: AllowHeaders is replaced whole. Its order
                              has no meaning.
                            items:
                              type: string
                            type: array
                          allowMethods:
                            description: AllowMethods is replaced whole. Its order
                              has no meaning.
                            items:
                              type: string
                            type: array
                          allowOriginRegexes:
                            description: AllowOriginRegexes is replaced whole. Its
                              order has no meaning.
                            items:
                              type: string
                            type: array
                          allowOrigins:
                            description: AllowOrigins is replaced whole. Its order
                              has no meaning.
                            items:
                              type: string
                            type: array
                          clear:
                            items:
                              type: string
                            type: array
                          disabled:
                            type: boolean
                          exposeHeaders:
                            description: ExposeHeaders is replaced whole. Its order
                              has no meaning.
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          maxAge:
                            format: int64
                            type: integer
                        type: object
                      dynamicCompressionPolicy:
                        description: DynamicCompressionPolicy is the desired state
                          of a [google.golang.org/api/compute/v1.DynamicCompressionPolicy].
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          compressionMode:
                            description: CompressionMode is AUTOMATIC, DISABLED or
                              a newer value.
                            pattern: ^[A-Z0-9_]*$
                            type: string
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      faultInjectionPolicy:
                        description: FaultInjection is the desired state of a [google.golang.org/api/compute/v1.HttpFaultInjection].
                        properties:
                          abort:
                            description: FaultAbort is the desired state of a [google.golang.org/api/compute/v1.HttpFaultAbort].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              httpStatus:
                                description: HttpStatus is from 200 to 599.
                                format: int64
                                type: integer
                              percentage:
                                description: Percentage is from 0 to 100.
                                type: number
                            type: object
                          clear:
                            items:
                              type: string
                            type: array
                          delay:
                            description: FaultDelay is the desired state of a [google.golang.org/api/compute/v1.HttpFaultDelay].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              fixedDelay:
                                description: Duration is the desired state of a [google.golang.org/api/compute/v1.Duration].
                                properties:
                                  clear:
                                    items:
                                      type: string
                                    type: array
                                  held:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  nanos:
                                    description: Nanos is from 0 to 999999999.
                                    format: int64
                                    type: integer
                                  seconds:
                                    description: Seconds is 0 or more.
                                    format: int64
                                    type: integer
                                type: object
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              percentage:
                                description: Percentage is from 0 to 100.
                                type: number
                            type: object
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      imageOptimizationPolicy:
                        description: ImageOptimizationPolicy is the desired state
                          of a [google.golang.org/api/compute/v1.ImageOptimizationPolicy].
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          queryParameterInterpretation:
                            description: QueryParameterInterpretation is DISABLED,
                              ENABLED or a newer value.
                            pattern: ^[A-Z0-9_]*$
                            type: string
                        type: object
                      maxStreamDuration:
                        description: Duration is the desired state of a [google.golang.org/api/compute/v1.Duration].
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          nanos:
                            description: Nanos is from 0 to 999999999.
                            format: int64
                            type: integer
                          seconds:
                            description: Seconds is 0 or more.
                            format: int64
                            type: integer
                        type: object
                      requestMirrorPolicy:
                        description: RequestMirrorPolicy is the desired state of a
                          [google.golang.org/api/compute/v1.RequestMirrorPolicy].
                        properties:
                          backendService:
                            type: string
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          mirrorPercent:
                            description: MirrorPercent defaults to 100. It is from
                              0 to 100.
                            type: number
                        type: object
                      retryPolicy:
                        description: RetryPolicy is the desired state of a [google.golang.org/api/compute/v1.HttpRetryPolicy].
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          numRetries:
                            description: NumRetries defaults to 1. It is 1 or more.
                            format: int64
                            type: integer
                          perTryTimeout:
                            description: Duration is the desired state of a [google.golang.org/api/compute/v1.Duration].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              nanos:
                                description: Nanos is from 0 to 999999999.
                                format: int64
                                type: integer
                              seconds:
                                description: Seconds is 0 or more.
                                format: int64
                                type: integer
                            type: object
                          retryConditions:
                            description: RetryConditions is replaced whole. Its order
                              has no meaning.
                            items:
                              type: string
                            type: array
                        type: object
                      timeout:
                        description: Duration is the desired state of a [google.golang.org/api/compute/v1.Duration].
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          nanos:
                            description: Nanos is from 0 to 999999999.
                            format: int64
                            type: integer
                          seconds:
                            description: Seconds is 0 or more.
                            format: int64
                            type: integer
                        type: object
                      urlRewrite:
                        description: UrlRewrite is the desired state of a [google.golang.org/api/compute/v1.UrlRewrite].
                        properties:
                          clear:
                            items:
                              type: string
                            type: array
                          held:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          hostRewrite:
                            type: string
                          pathPrefixRewrite:
                            type: string
                          pathTemplateRewrite:
                            type: string
                          regexRewrite:
                            description: RegexRewrite is the desired state of a [google.golang.org/api/compute/v1.RegexRewrite].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              pathPattern:
                                type: string
                              pathSubstitution:
                                type: string
                            type: object
                        type: object
                      weightedBackendServices:
                        description: WeightedBackendServices is replaced whole. Its
                          order has no meaning.
                        items:
                          description: WeightedBackendService is the desired state
                            of a [google.golang.org/api/compute/v1.WeightedBackendService].
                          properties:
                            backendService:
                              description: BackendService identifies the item.
                              type: string
                            clear:
                              items:
                                type: string
                              type: array
                            headerAction:
                              description: HeaderAction is the desired state of a
                                [google.golang.org/api/compute/v1.HttpHeaderAction].
                              properties:
                                clear:
                                  items:
                                    type: string
                                  type: array
                                held:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                requestHeadersToAdd:
                                  description: RequestHeadersToAdd is replaced whole.
                                  items:
                                    description: HeaderOption is the desired state
                                      of a [google.golang.org/api/compute/v1.HttpHeaderOption].
                                    properties:
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      headerName:
                                        description: HeaderName identifies the item.
                                        type: string
                                      headerValue:
                                        type: string
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                      replace:
                                        type: boolean
                                    type: object
                                  type: array
                                requestHeadersToRemove:
                                  description: RequestHeadersToRemove is replaced
                                    whole. Its order has no meaning.
                                  items:
                                    type: string
                                  type: array
                                responseHeadersToAdd:
                                  description: ResponseHeadersToAdd is replaced whole.
                                  items:
                                    description: HeaderOption is the desired state
                                      of a [google.golang.org/api/compute/v1.HttpHeaderOption].
                                    properties:
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      headerName:
                                        description: HeaderName identifies the item.
                                        type: string
                                      headerValue:
                                        type: string
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                      replace:
                                        type: boolean
                                    type: object
                                  type: array
                                responseHeadersToRemove:
                                  description: ResponseHeadersToRemove is replaced
                                    whole. Its order has no meaning.
                                  items:
                                    type: string
                                  type: array
                              type: object
                            held:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            weight:
                              description: Weight is from 0 to 1000.
                              format: int64
                              type: integer
                          type: object
                        type: array
                    type: object
                  defaultService:
                    type: string
                  defaultUrlRedirect:
                    description: Redirect is the desired state of a [google.golang.org/api/compute/v1.HttpRedirectAction].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      hostRedirect:
                        type: string
                      httpsRedirect:
                        type: boolean
                      pathRedirect:
                        type: string
                      prefixRedirect:
                        type: string
                      redirectResponseCode:
                        description: RedirectResponseCode is FOUND, MOVED_PERMANENTLY_DEFAULT,
                          PERMANENT_REDIRECT, SEE_OTHER, TEMPORARY_REDIRECT or a newer
                          value. It defaults to MOVED_PERMANENTLY_DEFAULT.
                        pattern: ^[A-Z0-9_]*$
                        type: string
                      stripQuery:
                        type: boolean
                    type: object
                  description:
                    type: string
                  headerAction:
                    description: HeaderAction is the desired state of a [google.golang.org/api/compute/v1.HttpHeaderAction].
                    properties:
                      clear:
                        items:
                          type: string
                        type: array
                      held:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      requestHeadersToAdd:
                        description: RequestHeadersToAdd is replaced whole.
                        items:
                          description: HeaderOption is the desired state of a [google.golang.org/api/compute/v1.HttpHeaderOption].
                          properties:
                            clear:
                              items:
                                type: string
                              type: array
                            headerName:
                              description: HeaderName identifies the item.
                              type: string
                            headerValue:
                              type: string
                            held:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            replace:
                              type: boolean
                          type: object
                        type: array
                      requestHeadersToRemove:
                        description: RequestHeadersToRemove is replaced whole. Its
                          order has no meaning.
                        items:
                          type: string
                        type: array
                      responseHeadersToAdd:
                        description: ResponseHeadersToAdd is replaced whole.
                        items:
                          description: HeaderOption is the desired state of a [google.golang.org/api/compute/v1.HttpHeaderOption].
                          properties:
                            clear:
                              items:
                                type: string
                              type: array
                            headerName:
                              description: HeaderName identifies the item.
                              type: string
                            headerValue:
                              type: string
                            held:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            replace:
                              type: boolean
                          type: object
                        type: array
                      responseHeadersToRemove:
                        description: ResponseHeadersToRemove is replaced whole. Its
                          order has no meaning.
                        items:
                          type: string
                        type: array
                    type: object
                  held:
                    description: Held holds the members that the other fields cannot.
                      See [ParseSpec] and [Spec.UnmarshalJSON].
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  hostRules:
                    description: HostRules merges by item.
                    items:
                      description: HostRule is the desired state of a [google.golang.org/api/compute/v1.HostRule].
                      properties:
                        clear:
                          items:
                            type: string
                          type: array
                        description:
                          type: string
                        held:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        hosts:
                          description: Hosts identifies the item. Its order has no
                            meaning. Each of them does so by itself.
                          items:
                            type: string
                          type: array
                        pathMatcher:
                          type: string
                        remove:
                          description: Remove deletes the item that has this one's
                            key, if it is there.
                          type: boolean
                      type: object
                    type: array
                  name:
                    description: Name is ignored by an update.
                    type: string
                  pathMatchers:
                    description: PathMatchers merges by item.
                    items:
                      description: PathMatcher is the desired state of a [google.golang.org/api/compute/v1.PathMatcher].
                      properties:
                        clear:
                          items:
                            type: string
                          type: array
                        defaultCustomErrorResponsePolicy:
                          description: ErrorResponsePolicy is the desired state of
                            a [google.golang.org/api/compute/v1.CustomErrorResponsePolicy].
                          properties:
                            clear:
                              items:
                                type: string
                              type: array
                            errorResponseRules:
                              description: ErrorResponseRules is replaced whole. Its
                                order has no meaning.
                              items:
                                description: ErrorResponseRule is the desired state
                                  of a [google.golang.org/api/compute/v1.CustomErrorResponsePolicyCustomErrorResponseRule].
                                properties:
                                  clear:
                                    items:
                                      type: string
                                    type: array
                                  held:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  matchResponseCodes:
                                    description: MatchResponseCodes identifies the
                                      item. Its order has no meaning.
                                    items:
                                      type: string
                                    type: array
                                  overrideResponseCode:
                                    description: OverrideResponseCode is from 0 to
                                      599.
                                    format: int64
                                    type: integer
                                  path:
                                    type: string
                                type: object
                              type: array
                            errorService:
                              type: string
                            held:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                          type: object
                        defaultRouteAction:
                          description: RouteAction is the desired state of a [google.golang.org/api/compute/v1.HttpRouteAction].
                          properties:
                            cachePolicy:
                              description: CachePolicy is the desired state of a [google.golang.org/api/compute/v1.CachePolicy].
                              properties:
                                cacheBypassRequestHeaderNames:
                                  description: CacheBypassRequestHeaderNames is replaced
                                    whole. Its order has no meaning. It holds at most
                                    5.
                                  items:
                                    type: string
                                  type: array
                                cacheKeyPolicy:
                                  description: CacheKeyPolicy is the desired state
                                    of a [google.golang.org/api/compute/v1.CachePolicyCacheKeyPolicy].
                                  properties:
                                    clear:
                                      items:
                                        type: string
                                      type: array
                                    excludedQueryParameters:
                                      description: ExcludedQueryParameters is replaced
                                        whole. Its order has no meaning.
                                      items:
                                        type: string
                                      type: array
                                    held:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    includeHost:
                                      type: boolean
                                    includeProtocol:
                                      type: boolean
                                    includeQueryString:
                                      type: boolean
                                    includedCookieNames:
                                      description: IncludedCookieNames is replaced
                                        whole. Its order has no meaning. It holds
                                        at most 5.
                                      items:
                                        type: string
                                      type: array
                                    includedHeaderNames:
                                      description: IncludedHeaderNames is replaced
                                        whole. Its order has no meaning.
                                      items:
                                        type: string
                                      type: array
                                    includedQueryParameters:
                                      description: IncludedQueryParameters is replaced
                                        whole. Its order has no meaning.
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                cacheMode:
                                  description: CacheMode is BYPASS_CACHE, CACHE_ALL_STATIC,
                                    FORCE_CACHE_ALL, USE_ORIGIN_HEADERS or a newer
                                    value. It defaults to CACHE_ALL_STATIC.
                                  pattern: ^[A-Z0-9_]*$
                                  type: string
                                clear:
                                  items:
                                    type: string
                                  type: array
                                clientTtl:
                                  description: Duration is the desired state of a
                                    [google.golang.org/api/compute/v1.Duration].
                                  properties:
                                    clear:
                                      items:
                                        type: string
                                      type: array
                                    held:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    nanos:
                                      description: Nanos is from 0 to 999999999.
                                      format: int64
                                      type: integer
                                    seconds:
                                      description: Seconds is 0 or more.
                                      format: int64
                                      type: integer
                                  type: object
                                defaultTtl:
                                  description: Duration is the desired state of a
                                    [google.golang.org/api/compute/v1.Duration].
                                  properties:
                                    clear:
                                      items:
                                        type: string
                                      type: array
                                    held:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    nanos:
                                      description: Nanos is from 0 to 999999999.
                                      format: int64
                                      type: integer
                                    seconds:
                                      description: Seconds is 0 or more.
                                      format: int64
                                      type: integer
                                  type: object
                                held:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                maxTtl:
                                  description: Duration is the desired state of a
                                    [google.golang.org/api/compute/v1.Duration].
                                  properties:
                                    clear:
                                      items:
                                        type: string
                                      type: array
                                    held:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    nanos:
                                      description: Nanos is from 0 to 999999999.
                                      format: int64
                                      type: integer
                                    seconds:
                                      description: Seconds is 0 or more.
                                      format: int64
                                      type: integer
                                  type: object
                                negativeCaching:
                                  description: NegativeCaching defaults to true.
                                  type: boolean
                                negativeCachingPolicy:
                                  description: NegativeCachingPolicy is replaced whole.
                                    Its order has no meaning.
                                  items:
                                    description: NegativeCachingPolicy is the desired
                                      state of a [google.golang.org/api/compute/v1.CachePolicyNegativeCachingPolicy].
                                    properties:
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      code:
                                        description: Code identifies the item. It
                                          is from 300 to 599.
                                        format: int64
                                        type: integer
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                      ttl:
                                        description: Duration is the desired state
                                          of a [google.golang.org/api/compute/v1.Duration].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          nanos:
                                            description: Nanos is from 0 to 999999999.
                                            format: int64
                                            type: integer
                                          seconds:
                                            description: Seconds is 0 or more.
                                            format: int64
                                            type: integer
                                        type: object
                                    type: object
                                  type: array
                                requestCoalescing:
                                  description: RequestCoalescing defaults to true.
                                  type: boolean
                                serveWhileStale:
                                  description: Duration is the desired state of a
                                    [google.golang.org/api/compute/v1.Duration].
                                  properties:
                                    clear:
                                      items:
                                        type: string
                                      type: array
                                    held:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    nanos:
                                      description: Nanos is from 0 to 999999999.
                                      format: int64
                                      type: integer
                                    seconds:
                                      description: Seconds is 0 or more.
                                      format: int64
                                      type: integer
                                  type: object
                              type: object
                            clear:
                              items:
                                type: string
                              type: array
                            corsPolicy:
                              description: CorsPolicy is the desired state of a [google.golang.org/api/compute/v1.CorsPolicy].
                              properties:
                                allowCredentials:
                                  type: boolean
                                allowHeaders:
                                  description: AllowHeaders is replaced whole. Its
                                    order has no meaning.
                                  items:
                                    type: string
                                  type: array
                                allowMethods:
                                  description: AllowMethods is replaced whole. Its
                                    order has no meaning.
                                  items:
                                    type: string
                                  type: array
                                allowOriginRegexes:
                                  description: AllowOriginRegexes is replaced whole.
                                    Its order has no meaning.
                                  items:
                                    type: string
                                  type: array
                                allowOrigins:
                                  description: AllowOrigins is replaced whole. Its
                                    order has no meaning.
                                  items:
                                    type: string
                                  type: array
                                clear:
                                  items:
                                    type: string
                                  type: array
                                disabled:
                                  type: boolean
                                exposeHeaders:
                                  description: ExposeHeaders is replaced whole. Its
                                    order has no meaning.
                                  items:
                                    type: string
                                  type: array
                                held:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                maxAge:
                                  format: int64
                                  type: integer
                              type: object
                            dynamicCompressionPolicy:
                              description: DynamicCompressionPolicy is the desired
                                state of a [google.golang.org/api/compute/v1.DynamicCompressionPolicy].
                              properties:
                                clear:
                                  items:
                                    type: string
                                  type: array
                                compressionMode:
                                  description: CompressionMode is AUTOMATIC, DISABLED
                                    or a newer value.
                                  pattern: ^[A-Z0-9_]*$
                                  type: string
                                held:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                              type: object
                            faultInjectionPolicy:
                              description: FaultInjection is the desired state of
                                a [google.golang.org/api/compute/v1.HttpFaultInjection].
                              properties:
                                abort:
                                  description: FaultAbort is the desired state of
                                    a [google.golang.org/api/compute/v1.HttpFaultAbort].
                                  properties:
                                    clear:
                                      items:
                                        type: string
                                      type: array
                                    held:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    httpStatus:
                                      description: HttpStatus is from 200 to 599.
                                      format: int64
                                      type: integer
                                    percentage:
                                      description: Percentage is from 0 to 100.
                                      type: number
                                  type: object
                                clear:
                                  items:
                                    type: string
                                  type: array
                                delay:
                                  description: FaultDelay is the desired state of
                                    a [google.golang.org/api/compute/v1.HttpFaultDelay].
                                  properties:
                                    clear:
                                      items:
                                        type: string
                                      type: array
                                    fixedDelay:
                                      description: Duration is the desired state of
                                        a [google.golang.org/api/compute/v1.Duration].
                                      properties:
                                        clear:
                                          items:
                                            type: string
                                          type: array
                                        held:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                        nanos:
                                          description: Nanos is from 0 to 999999999.
                                          format: int64
                                          type: integer
                                        seconds:
                                          description: Seconds is 0 or more.
                                          format: int64
                                          type: integer
                                      type: object
                                    held:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    percentage:
                                      description: Percentage is from 0 to 100.
                                      type: number
                                  type: object
                                held:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                              type: object
                            held:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            imageOptimizationPolicy:
                              description: ImageOptimizationPolicy is the desired
                                state of a [google.golang.org/api/compute/v1.ImageOptimizationPolicy].
                              properties:
                                clear:
                                  items:
                                    type: string
                                  type: array
                                held:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                queryParameterInterpretation:
                                  description: QueryParameterInterpretation is DISABLED,
                                    ENABLED or a newer value.
                                  pattern: ^[A-Z0-9_]*$
                                  type: string
                              type: object
                            maxStreamDuration:
                              description: Duration is the desired state of a [google.golang.org/api/compute/v1.Duration].
                              properties:
                                clear:
                                  items:
                                    type: string
                                  type: array
                                held:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                nanos:
                                  description: Nanos is from 0 to 999999999.
                                  format: int64
                                  type: integer
                                seconds:
                                  description: Seconds is 0 or more.
                                  format: int64
                                  type: integer
                              type: object
                            requestMirrorPolicy:
                              description: RequestMirrorPolicy is the desired state
                                of a [google.golang.org/api/compute/v1.RequestMirrorPolicy].
                              properties:
                                backendService:
                                  type: string
                                clear:
                                  items:
                                    type: string
                                  type: array
                                held:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                mirrorPercent:
                                  description: MirrorPercent defaults to 100. It is
                                    from 0 to 100.
                                  type: number
                              type: object
                            retryPolicy:
                              description: RetryPolicy is the desired state of a [google.golang.org/api/compute/v1.HttpRetryPolicy].
                              properties:
                                clear:
                                  items:
                                    type: string
                                  type: array
                                held:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                numRetries:
                                  description: NumRetries defaults to 1. It is 1 or
                                    more.
                                  format: int64
                                  type: integer
                                perTryTimeout:
                                  description: Duration is the desired state of a
                                    [google.golang.org/api/compute/v1.Duration].
                                  properties:
                                    clear:
                                      items:
                                        type: string
                                      type: array
                                    held:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    nanos:
                                      description: Nanos is from 0 to 999999999.
                                      format: int64
                                      type: integer
                                    seconds:
                                      description: Seconds is 0 or more.
                                      format: int64
                                      type: integer
                                  type: object
                                retryConditions:
                                  description: RetryConditions is replaced whole.
                                    Its order has no meaning.
                                  items:
                                    type: string
                                  type: array
                              type: object
                            timeout:
                              description: Duration is the desired state of a [google.golang.org/api/compute/v1.Duration].
                              properties:
                                clear:
                                  items:
                                    type: string
                                  type: array
                                held:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                nanos:
                                  description: Nanos is from 0 to 999999999.
                                  format: int64
                                  type: integer
                                seconds:
                                  description: Seconds is 0 or more.
                                  format: int64
                                  type: integer
                              type: object
                            urlRewrite:
                              description: UrlRewrite is the desired state of a [google.golang.org/api/compute/v1.UrlRewrite].
                              properties:
                                clear:
                                  items:
                                    type: string
                                  type: array
                                held:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                hostRewrite:
                                  type: string
                                pathPrefixRewrite:
                                  type: string
                                pathTemplateRewrite:
                                  type: string
                                regexRewrite:
                                  description: RegexRewrite is the desired state of
                                    a [google.golang.org/api/compute/v1.RegexRewrite].
                                  properties:
                                    clear:
                                      items:
                                        type: string
                                      type: array
                                    held:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    pathPattern:
                                      type: string
                                    pathSubstitution:
                                      type: string
                                  type: object
                              type: object
                            weightedBackendServices:
                              description: WeightedBackendServices is replaced whole.
                                Its order has no meaning.
                              items:
                                description: WeightedBackendService is the desired
                                  state of a [google.golang.org/api/compute/v1.WeightedBackendService].
                                properties:
                                  backendService:
                                    description: BackendService identifies the item.
                                    type: string
                                  clear:
                                    items:
                                      type: string
                                    type: array
                                  headerAction:
                                    description: HeaderAction is the desired state
                                      of a [google.golang.org/api/compute/v1.HttpHeaderAction].
                                    properties:
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                      requestHeadersToAdd:
                                        description: RequestHeadersToAdd is replaced
                                          whole.
                                        items:
                                          description: HeaderOption is the desired
                                            state of a [google.golang.org/api/compute/v1.HttpHeaderOption].
                                          properties:
                                            clear:
                                              items:
                                                type: string
                                              type: array
                                            headerName:
                                              description: HeaderName identifies the
                                                item.
                                              type: string
                                            headerValue:
                                              type: string
                                            held:
                                              type: object
                                              x-kubernetes-preserve-unknown-fields: true
                                            replace:
                                              type: boolean
                                          type: object
                                        type: array
                                      requestHeadersToRemove:
                                        description: RequestHeadersToRemove is replaced
                                          whole. Its order has no meaning.
                                        items:
                                          type: string
                                        type: array
                                      responseHeadersToAdd:
                                        description: ResponseHeadersToAdd is replaced
                                          whole.
                                        items:
                                          description: HeaderOption is the desired
                                            state of a [google.golang.org/api/compute/v1.HttpHeaderOption].
                                          properties:
                                            clear:
                                              items:
                                                type: string
                                              type: array
                                            headerName:
                                              description: HeaderName identifies the
                                                item.
                                              type: string
                                            headerValue:
                                              type: string
                                            held:
                                              type: object
                                              x-kubernetes-preserve-unknown-fields: true
                                            replace:
                                              type: boolean
                                          type: object
                                        type: array
                                      responseHeadersToRemove:
                                        description: ResponseHeadersToRemove is replaced
                                          whole. Its order has no meaning.
                                        items:
                                          type: string
                                        type: array
                                    type: object
                                  held:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  weight:
                                    description: Weight is from 0 to 1000.
                                    format: int64
                                    type: integer
                                type: object
                              type: array
                          type: object
                        defaultService:
                          type: string
                        defaultUrlRedirect:
                          description: Redirect is the desired state of a [google.golang.org/api/compute/v1.HttpRedirectAction].
                          properties:
                            clear:
                              items:
                                type: string
                              type: array
                            held:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            hostRedirect:
                              type: string
                            httpsRedirect:
                              type: boolean
                            pathRedirect:
                              type: string
                            prefixRedirect:
                              type: string
                            redirectResponseCode:
                              description: RedirectResponseCode is FOUND, MOVED_PERMANENTLY_DEFAULT,
                                PERMANENT_REDIRECT, SEE_OTHER, TEMPORARY_REDIRECT
                                or a newer value. It defaults to MOVED_PERMANENTLY_DEFAULT.
                              pattern: ^[A-Z0-9_]*$
                              type: string
                            stripQuery:
                              type: boolean
                          type: object
                        description:
                          type: string
                        headerAction:
                          description: HeaderAction is the desired state of a [google.golang.org/api/compute/v1.HttpHeaderAction].
                          properties:
                            clear:
                              items:
                                type: string
                              type: array
                            held:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            requestHeadersToAdd:
                              description: RequestHeadersToAdd is replaced whole.
                              items:
                                description: HeaderOption is the desired state of
                                  a [google.golang.org/api/compute/v1.HttpHeaderOption].
                                properties:
                                  clear:
                                    items:
                                      type: string
                                    type: array
                                  headerName:
                                    description: HeaderName identifies the item.
                                    type: string
                                  headerValue:
                                    type: string
                                  held:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  replace:
                                    type: boolean
                                type: object
                              type: array
                            requestHeadersToRemove:
                              description: RequestHeadersToRemove is replaced whole.
                                Its order has no meaning.
                              items:
                                type: string
                              type: array
                            responseHeadersToAdd:
                              description: ResponseHeadersToAdd is replaced whole.
                              items:
                                description: HeaderOption is the desired state of
                                  a [google.golang.org/api/compute/v1.HttpHeaderOption].
                                properties:
                                  clear:
                                    items:
                                      type: string
                                    type: array
                                  headerName:
                                    description: HeaderName identifies the item.
                                    type: string
                                  headerValue:
                                    type: string
                                  held:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  replace:
                                    type: boolean
                                type: object
                              type: array
                            responseHeadersToRemove:
                              description: ResponseHeadersToRemove is replaced whole.
                                Its order has no meaning.
                              items:
                                type: string
                              type: array
                          type: object
                        held:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        name:
                          description: Name identifies the item.
                          type: string
                        pathRules:
                          description: PathRules merges by item.
                          items:
                            description: PathRule is the desired state of a [google.golang.org/api/compute/v1.PathRule].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              customErrorResponsePolicy:
                                description: ErrorResponsePolicy is the desired state
                                  of a [google.golang.org/api/compute/v1.CustomErrorResponsePolicy].
                                properties:
                                  clear:
                                    items:
                                      type: string
                                    type: array
                                  errorResponseRules:
                                    description: ErrorResponseRules is replaced whole.
                                      Its order has no meaning.
                                    items:
                                      description: ErrorResponseRule is the desired
                                        state of a [google.golang.org/api/compute/v1.CustomErrorResponsePolicyCustomErrorResponseRule].
                                      properties:
                                        clear:
                                          items:
                                            type: string
                                          type: array
                                        held:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                        matchResponseCodes:
                                          description: MatchResponseCodes identifies
                                            the item. Its order has no meaning.
                                          items:
                                            type: string
                                          type: array
                                        overrideResponseCode:
                                          description: OverrideResponseCode is from
                                            0 to 599.
                                          format: int64
                                          type: integer
                                        path:
                                          type: string
                                      type: object
                                    type: array
                                  errorService:
                                    type: string
                                  held:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                type: object
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              paths:
                                description: Paths identifies the item. Its order
                                  has no meaning. Each of them does so by itself.
                                items:
                                  type: string
                                type: array
                              remove:
                                description: Remove deletes the item that has this
                                  one's key, if it is there.
                                type: boolean
                              routeAction:
                                description: RouteAction is the desired state of a
                                  [google.golang.org/api/compute/v1.HttpRouteAction].
                                properties:
                                  cachePolicy:
                                    description: CachePolicy is the desired state
                                      of a [google.golang.org/api/compute/v1.CachePolicy].
                                    properties:
                                      cacheBypassRequestHeaderNames:
                                        description: CacheBypassRequestHeaderNames
                                          is replaced whole. Its order has no meaning.
                                          It holds at most 5.
                                        items:
                                          type: string
                                        type: array
                                      cacheKeyPolicy:
                                        description: CacheKeyPolicy is the desired
                                          state of a [google.golang.org/api/compute/v1.CachePolicyCacheKeyPolicy].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          excludedQueryParameters:
                                            description: ExcludedQueryParameters is
                                              replaced whole. Its order has no meaning.
                                            items:
                                              type: string
                                            type: array
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          includeHost:
                                            type: boolean
                                          includeProtocol:
                                            type: boolean
                                          includeQueryString:
                                            type: boolean
                                          includedCookieNames:
                                            description: IncludedCookieNames is replaced
                                              whole. Its order has no meaning. It
                                              holds at most 5.
                                            items:
                                              type: string
                                            type: array
                                          includedHeaderNames:
                                            description: IncludedHeaderNames is replaced
                                              whole. Its order has no meaning.
                                            items:
                                              type: string
                                            type: array
                                          includedQueryParameters:
                                            description: IncludedQueryParameters is
                                              replaced whole. Its order has no meaning.
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      cacheMode:
                                        description: CacheMode is BYPASS_CACHE, CACHE_ALL_STATIC,
                                          FORCE_CACHE_ALL, USE_ORIGIN_HEADERS or a
                                          newer value. It defaults to CACHE_ALL_STATIC.
                                        pattern: ^[A-Z0-9_]*$
                                        type: string
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      clientTtl:
                                        description: Duration is the desired state
                                          of a [google.golang.org/api/compute/v1.Duration].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          nanos:
                                            description: Nanos is from 0 to 999999999.
                                            format: int64
                                            type: integer
                                          seconds:
                                            description: Seconds is 0 or more.
                                            format: int64
                                            type: integer
                                        type: object
                                      defaultTtl:
                                        description: Duration is the desired state
                                          of a [google.golang.org/api/compute/v1.Duration].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          nanos:
                                            description: Nanos is from 0 to 999999999.
                                            format: int64
                                            type: integer
                                          seconds:
                                            description: Seconds is 0 or more.
                                            format: int64
                                            type: integer
                                        type: object
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                      maxTtl:
                                        description: Duration is the desired state
                                          of a [google.golang.org/api/compute/v1.Duration].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          nanos:
                                            description: Nanos is from 0 to 999999999.
                                            format: int64
                                            type: integer
                                          seconds:
                                            description: Seconds is 0 or more.
                                            format: int64
                                            type: integer
                                        type: object
                                      negativeCaching:
                                        description: NegativeCaching defaults to true.
                                        type: boolean
                                      negativeCachingPolicy:
                                        description: NegativeCachingPolicy is replaced
                                          whole. Its order has no meaning.
                                        items:
                                          description: NegativeCachingPolicy is the
                                            desired state of a [google.golang.org/api/compute/v1.CachePolicyNegativeCachingPolicy].
                                          properties:
                                            clear:
                                              items:
                                                type: string
                                              type: array
                                            code:
                                              description: Code identifies the item.
                                                It is from 300 to 599.
                                              format: int64
                                              type: integer
                                            held:
                                              type: object
                                              x-kubernetes-preserve-unknown-fields: true
                                            ttl:
                                              description: Duration is the desired
                                                state of a [google.golang.org/api/compute/v1.Duration].
                                              properties:
                                                clear:
                                                  items:
                                                    type: string
                                                  type: array
                                                held:
                                                  type: object
                                                  x-kubernetes-preserve-unknown-fields: true
                                                nanos:
                                                  description: Nanos is from 0 to
                                                    999999999.
                                                  format: int64
                                                  type: integer
                                                seconds:
                                                  description: Seconds is 0 or more.
                                                  format: int64
                                                  type: integer
                                              type: object
                                          type: object
                                        type: array
                                      requestCoalescing:
                                        description: RequestCoalescing defaults to
                                          true.
                                        type: boolean
                                      serveWhileStale:
                                        description: Duration is the desired state
                                          of a [google.golang.org/api/compute/v1.Duration].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          nanos:
                                            description: Nanos is from 0 to 999999999.
                                            format: int64
                                            type: integer
                                          seconds:
                                            description: Seconds is 0 or more.
                                            format: int64
                                            type: integer
                                        type: object
                                    type: object
                                  clear:
                                    items:
                                      type: string
                                    type: array
                                  corsPolicy:
                                    description: CorsPolicy is the desired state of
                                      a [google.golang.org/api/compute/v1.CorsPolicy].
                                    properties:
                                      allowCredentials:
                                        type: boolean
                                      allowHeaders:
                                        description: AllowHeaders is replaced whole.
                                          Its order has no meaning.
                                        items:
                                          type: string
                                        type: array
                                      allowMethods:
                                        description: AllowMethods is replaced whole.
                                          Its order has no meaning.
                                        items:
                                          type: string
                                        type: array
                                      allowOriginRegexes:
                                        description: AllowOriginRegexes is replaced
                                          whole. Its order has no meaning.
                                        items:
                                          type: string
                                        type: array
                                      allowOrigins:
                                        description: AllowOrigins is replaced whole.
                                          Its order has no meaning.
                                        items:
                                          type: string
                                        type: array
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      disabled:
                                        type: boolean
                                      exposeHeaders:
                                        description: ExposeHeaders is replaced whole.
                                          Its order has no meaning.
                                        items:
                                          type: string
                                        type: array
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                      maxAge:
                                        format: int64
                                        type: integer
                                    type: object
                                  dynamicCompressionPolicy:
                                    description: DynamicCompressionPolicy is the desired
                                      state of a [google.golang.org/api/compute/v1.DynamicCompressionPolicy].
                                    properties:
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      compressionMode:
                                        description: CompressionMode is AUTOMATIC,
                                          DISABLED or a newer value.
                                        pattern: ^[A-Z0-9_]*$
                                        type: string
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                    type: object
                                  faultInjectionPolicy:
                                    description: FaultInjection is the desired state
                                      of a [google.golang.org/api/compute/v1.HttpFaultInjection].
                                    properties:
                                      abort:
                                        description: FaultAbort is the desired state
                                          of a [google.golang.org/api/compute/v1.HttpFaultAbort].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          httpStatus:
                                            description: HttpStatus is from 200 to
                                              599.
                                            format: int64
                                            type: integer
                                          percentage:
                                            description: Percentage is from 0 to 100.
                                            type: number
                                        type: object
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      delay:
                                        description: FaultDelay is the desired state
                                          of a [google.golang.org/api/compute/v1.HttpFaultDelay].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          fixedDelay:
                                            description: Duration is the desired state
                                              of a [google.golang.org/api/compute/v1.Duration].
                                            properties:
                                              clear:
                                                items:
                                                  type: string
                                                type: array
                                              held:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                              nanos:
                                                description: Nanos is from 0 to 999999999.
                                                format: int64
                                                type: integer
                                              seconds:
                                                description: Seconds is 0 or more.
                                                format: int64
                                                type: integer
                                            type: object
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          percentage:
                                            description: Percentage is from 0 to 100.
                                            type: number
                                        type: object
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                    type: object
                                  held:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  imageOptimizationPolicy:
                                    description: ImageOptimizationPolicy is the desired
                                      state of a [google.golang.org/api/compute/v1.ImageOptimizationPolicy].
                                    properties:
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                      queryParameterInterpretation:
                                        description: QueryParameterInterpretation
                                          is DISABLED, ENABLED or a newer value.
                                        pattern: ^[A-Z0-9_]*$
                                        type: string
                                    type: object
                                  maxStreamDuration:
                                    description: Duration is the desired state of
                                      a [google.golang.org/api/compute/v1.Duration].
                                    properties:
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                      nanos:
                                        description: Nanos is from 0 to 999999999.
                                        format: int64
                                        type: integer
                                      seconds:
                                        description: Seconds is 0 or more.
                                        format: int64
                                        type: integer
                                    type: object
                                  requestMirrorPolicy:
                                    description: RequestMirrorPolicy is the desired
                                      state of a [google.golang.org/api/compute/v1.RequestMirrorPolicy].
                                    properties:
                                      backendService:
                                        type: string
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                      mirrorPercent:
                                        description: MirrorPercent defaults to 100.
                                          It is from 0 to 100.
                                        type: number
                                    type: object
                                  retryPolicy:
                                    description: RetryPolicy is the desired state
                                      of a [google.golang.org/api/compute/v1.HttpRetryPolicy].
                                    properties:
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                      numRetries:
                                        description: NumRetries defaults to 1. It
                                          is 1 or more.
                                        format: int64
                                        type: integer
                                      perTryTimeout:
                                        description: Duration is the desired state
                                          of a [google.golang.org/api/compute/v1.Duration].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          nanos:
                                            description: Nanos is from 0 to 999999999.
                                            format: int64
                                            type: integer
                                          seconds:
                                            description: Seconds is 0 or more.
                                            format: int64
                                            type: integer
                                        type: object
                                      retryConditions:
                                        description: RetryConditions is replaced whole.
                                          Its order has no meaning.
                                        items:
                                          type: string
                                        type: array
                                    type: object
                                  timeout:
                                    description: Duration is the desired state of
                                      a [google.golang.org/api/compute/v1.Duration].
                                    properties:
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                      nanos:
                                        description: Nanos is from 0 to 999999999.
                                        format: int64
                                        type: integer
                                      seconds:
                                        description: Seconds is 0 or more.
                                        format: int64
                                        type: integer
                                    type: object
                                  urlRewrite:
                                    description: UrlRewrite is the desired state of
                                      a [google.golang.org/api/compute/v1.UrlRewrite].
                                    properties:
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                      hostRewrite:
                                        type: string
                                      pathPrefixRewrite:
                                        type: string
                                      pathTemplateRewrite:
                                        type: string
                                      regexRewrite:
                                        description: RegexRewrite is the desired state
                                          of a [google.golang.org/api/compute/v1.RegexRewrite].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          pathPattern:
                                            type: string
                                          pathSubstitution:
                                            type: string
                                        type: object
                                    type: object
                                  weightedBackendServices:
                                    description: WeightedBackendServices is replaced
                                      whole. Its order has no meaning.
                                    items:
                                      description: WeightedBackendService is the desired
                                        state of a [google.golang.org/api/compute/v1.WeightedBackendService].
                                      properties:
                                        backendService:
                                          description: BackendService identifies the
                                            item.
                                          type: string
                                        clear:
                                          items:
                                            type: string
                                          type: array
                                        headerAction:
                                          description: HeaderAction is the desired
                                            state of a [google.golang.org/api/compute/v1.HttpHeaderAction].
                                          properties:
                                            clear:
                                              items:
                                                type: string
                                              type: array
                                            held:
                                              type: object
                                              x-kubernetes-preserve-unknown-fields: true
                                            requestHeadersToAdd:
                                              description: RequestHeadersToAdd is
                                                replaced whole.
                                              items:
                                                description: HeaderOption is the desired
                                                  state of a [google.golang.org/api/compute/v1.HttpHeaderOption].
                                                properties:
                                                  clear:
                                                    items:
                                                      type: string
                                                    type: array
                                                  headerName:
                                                    description: HeaderName identifies
                                                      the item.
                                                    type: string
                                                  headerValue:
                                                    type: string
                                                  held:
                                                    type: object
                                                    x-kubernetes-preserve-unknown-fields: true
                                                  replace:
                                                    type: boolean
                                                type: object
                                              type: array
                                            requestHeadersToRemove:
                                              description: RequestHeadersToRemove
                                                is replaced whole. Its order has no
                                                meaning.
                                              items:
                                                type: string
                                              type: array
                                            responseHeadersToAdd:
                                              description: ResponseHeadersToAdd is
                                                replaced whole.
                                              items:
                                                description: HeaderOption is the desired
                                                  state of a [google.golang.org/api/compute/v1.HttpHeaderOption].
                                                properties:
                                                  clear:
                                                    items:
                                                      type: string
                                                    type: array
                                                  headerName:
                                                    description: HeaderName identifies
                                                      the item.
                                                    type: string
                                                  headerValue:
                                                    type: string
                                                  held:
                                                    type: object
                                                    x-kubernetes-preserve-unknown-fields: true
                                                  replace:
                                                    type: boolean
                                                type: object
                                              type: array
                                            responseHeadersToRemove:
                                              description: ResponseHeadersToRemove
                                                is replaced whole. Its order has no
                                                meaning.
                                              items:
                                                type: string
                                              type: array
                                          type: object
                                        held:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                        weight:
                                          description: Weight is from 0 to 1000.
                                          format: int64
                                          type: integer
                                      type: object
                                    type: array
                                type: object
                              service:
                                type: string
                              urlRedirect:
                                description: Redirect is the desired state of a [google.golang.org/api/compute/v1.HttpRedirectAction].
                                properties:
                                  clear:
                                    items:
                                      type: string
                                    type: array
                                  held:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  hostRedirect:
                                    type: string
                                  httpsRedirect:
                                    type: boolean
                                  pathRedirect:
                                    type: string
                                  prefixRedirect:
                                    type: string
                                  redirectResponseCode:
                                    description: RedirectResponseCode is FOUND, MOVED_PERMANENTLY_DEFAULT,
                                      PERMANENT_REDIRECT, SEE_OTHER, TEMPORARY_REDIRECT
                                      or a newer value. It defaults to MOVED_PERMANENTLY_DEFAULT.
                                    pattern: ^[A-Z0-9_]*$
                                    type: string
                                  stripQuery:
                                    type: boolean
                                type: object
                            type: object
                          type: array
                        remove:
                          description: Remove deletes the item that has this one's
                            key, if it is there.
                          type: boolean
                        routeRules:
                          description: RouteRules merges by item.
                          items:
                            description: RouteRule is the desired state of a [google.golang.org/api/compute/v1.HttpRouteRule].
                            properties:
                              after:
                                items:
                                  description: Match is the desired state of a [google.golang.org/api/compute/v1.HttpRouteRuleMatch].
                                  properties:
                                    clear:
                                      items:
                                        type: string
                                      type: array
                                    fullPathMatch:
                                      type: string
                                    headerMatches:
                                      description: HeaderMatches is replaced whole.
                                        Its order has no meaning.
                                      items:
                                        description: HeaderMatch is the desired state
                                          of a [google.golang.org/api/compute/v1.HttpHeaderMatch].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          exactMatch:
                                            type: string
                                          headerName:
                                            type: string
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          invertMatch:
                                            type: boolean
                                          prefixMatch:
                                            type: string
                                          presentMatch:
                                            type: boolean
                                          rangeMatch:
                                            description: RangeMatch is the desired
                                              state of a [google.golang.org/api/compute/v1.Int64RangeMatch].
                                            properties:
                                              clear:
                                                items:
                                                  type: string
                                                type: array
                                              held:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                              rangeEnd:
                                                description: RangeEnd is any number.
                                                format: int64
                                                type: integer
                                              rangeStart:
                                                description: RangeStart is any number.
                                                format: int64
                                                type: integer
                                            type: object
                                          regexMatch:
                                            type: string
                                          suffixMatch:
                                            type: string
                                        type: object
                                      type: array
                                    held:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    ignoreCase:
                                      type: boolean
                                    metadataFilters:
                                      description: MetadataFilters is replaced whole.
                                        Its order has no meaning.
                                      items:
                                        description: MetadataFilter is the desired
                                          state of a [google.golang.org/api/compute/v1.MetadataFilter].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          filterLabels:
                                            description: FilterLabels is replaced
                                              whole. Its order has no meaning. It
                                              holds at most 64.
                                            items:
                                              description: FilterLabel is the desired
                                                state of a [google.golang.org/api/compute/v1.MetadataFilterLabelMatch].
                                              properties:
                                                clear:
                                                  items:
                                                    type: string
                                                  type: array
                                                held:
                                                  type: object
                                                  x-kubernetes-preserve-unknown-fields: true
                                                name:
                                                  type: string
                                                value:
                                                  type: string
                                              type: object
                                            type: array
                                          filterMatchCriteria:
                                            description: FilterMatchCriteria is MATCH_ALL,
                                              MATCH_ANY, NOT_SET or a newer value.
                                            pattern: ^[A-Z0-9_]*$
                                            type: string
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                        type: object
                                      type: array
                                    pathTemplateMatch:
                                      type: string
                                    prefixMatch:
                                      type: string
                                    queryParameterMatches:
                                      description: QueryParameterMatches is replaced
                                        whole. Its order has no meaning.
                                      items:
                                        description: QueryParameterMatch is the desired
                                          state of a [google.golang.org/api/compute/v1.HttpQueryParameterMatch].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          exactMatch:
                                            type: string
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          name:
                                            type: string
                                          presentMatch:
                                            type: boolean
                                          regexMatch:
                                            type: string
                                        type: object
                                      type: array
                                    regexMatch:
                                      type: string
                                  type: object
                                type: array
                              before:
                                description: Before and After place a rule that has
                                  no Priority relative to the rule with these matchRules.
                                items:
                                  description: Match is the desired state of a [google.golang.org/api/compute/v1.HttpRouteRuleMatch].
                                  properties:
                                    clear:
                                      items:
                                        type: string
                                      type: array
                                    fullPathMatch:
                                      type: string
                                    headerMatches:
                                      description: HeaderMatches is replaced whole.
                                        Its order has no meaning.
                                      items:
                                        description: HeaderMatch is the desired state
                                          of a [google.golang.org/api/compute/v1.HttpHeaderMatch].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          exactMatch:
                                            type: string
                                          headerName:
                                            type: string
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          invertMatch:
                                            type: boolean
                                          prefixMatch:
                                            type: string
                                          presentMatch:
                                            type: boolean
                                          rangeMatch:
                                            description: RangeMatch is the desired
                                              state of a [google.golang.org/api/compute/v1.Int64RangeMatch].
                                            properties:
                                              clear:
                                                items:
                                                  type: string
                                                type: array
                                              held:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                              rangeEnd:
                                                description: RangeEnd is any number.
                                                format: int64
                                                type: integer
                                              rangeStart:
                                                description: RangeStart is any number.
                                                format: int64
                                                type: integer
                                            type: object
                                          regexMatch:
                                            type: string
                                          suffixMatch:
                                            type: string
                                        type: object
                                      type: array
                                    held:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    ignoreCase:
                                      type: boolean
                                    metadataFilters:
                                      description: MetadataFilters is replaced whole.
                                        Its order has no meaning.
                                      items:
                                        description: MetadataFilter is the desired
                                          state of a [google.golang.org/api/compute/v1.MetadataFilter].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          filterLabels:
                                            description: FilterLabels is replaced
                                              whole. Its order has no meaning. It
                                              holds at most 64.
                                            items:
                                              description: FilterLabel is the desired
                                                state of a [google.golang.org/api/compute/v1.MetadataFilterLabelMatch].
                                              properties:
                                                clear:
                                                  items:
                                                    type: string
                                                  type: array
                                                held:
                                                  type: object
                                                  x-kubernetes-preserve-unknown-fields: true
                                                name:
                                                  type: string
                                                value:
                                                  type: string
                                              type: object
                                            type: array
                                          filterMatchCriteria:
                                            description: FilterMatchCriteria is MATCH_ALL,
                                              MATCH_ANY, NOT_SET or a newer value.
                                            pattern: ^[A-Z0-9_]*$
                                            type: string
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                        type: object
                                      type: array
                                    pathTemplateMatch:
                                      type: string
                                    prefixMatch:
                                      type: string
                                    queryParameterMatches:
                                      description: QueryParameterMatches is replaced
                                        whole. Its order has no meaning.
                                      items:
                                        description: QueryParameterMatch is the desired
                                          state of a [google.golang.org/api/compute/v1.HttpQueryParameterMatch].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          exactMatch:
                                            type: string
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          name:
                                            type: string
                                          presentMatch:
                                            type: boolean
                                          regexMatch:
                                            type: string
                                        type: object
                                      type: array
                                    regexMatch:
                                      type: string
                                  type: object
                                type: array
                              clear:
                                items:
                                  type: string
                                type: array
                              customErrorResponsePolicy:
                                description: ErrorResponsePolicy is the desired state
                                  of a [google.golang.org/api/compute/v1.CustomErrorResponsePolicy].
                                properties:
                                  clear:
                                    items:
                                      type: string
                                    type: array
                                  errorResponseRules:
                                    description: ErrorResponseRules is replaced whole.
                                      Its order has no meaning.
                                    items:
                                      description: ErrorResponseRule is the desired
                                        state of a [google.golang.org/api/compute/v1.CustomErrorResponsePolicyCustomErrorResponseRule].
                                      properties:
                                        clear:
                                          items:
                                            type: string
                                          type: array
                                        held:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                        matchResponseCodes:
                                          description: MatchResponseCodes identifies
                                            the item. Its order has no meaning.
                                          items:
                                            type: string
                                          type: array
                                        overrideResponseCode:
                                          description: OverrideResponseCode is from
                                            0 to 599.
                                          format: int64
                                          type: integer
                                        path:
                                          type: string
                                      type: object
                                    type: array
                                  errorService:
                                    type: string
                                  held:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                type: object
                              description:
                                type: string
                              headerAction:
                                description: HeaderAction is the desired state of
                                  a [google.golang.org/api/compute/v1.HttpHeaderAction].
                                properties:
                                  clear:
                                    items:
                                      type: string
                                    type: array
                                  held:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  requestHeadersToAdd:
                                    description: RequestHeadersToAdd is replaced whole.
                                    items:
                                      description: HeaderOption is the desired state
                                        of a [google.golang.org/api/compute/v1.HttpHeaderOption].
                                      properties:
                                        clear:
                                          items:
                                            type: string
                                          type: array
                                        headerName:
                                          description: HeaderName identifies the item.
                                          type: string
                                        headerValue:
                                          type: string
                                        held:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                        replace:
                                          type: boolean
                                      type: object
                                    type: array
                                  requestHeadersToRemove:
                                    description: RequestHeadersToRemove is replaced
                                      whole. Its order has no meaning.
                                    items:
                                      type: string
                                    type: array
                                  responseHeadersToAdd:
                                    description: ResponseHeadersToAdd is replaced
                                      whole.
                                    items:
                                      description: HeaderOption is the desired state
                                        of a [google.golang.org/api/compute/v1.HttpHeaderOption].
                                      properties:
                                        clear:
                                          items:
                                            type: string
                                          type: array
                                        headerName:
                                          description: HeaderName identifies the item.
                                          type: string
                                        headerValue:
                                          type: string
                                        held:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                        replace:
                                          type: boolean
                                      type: object
                                    type: array
                                  responseHeadersToRemove:
                                    description: ResponseHeadersToRemove is replaced
                                      whole. Its order has no meaning.
                                    items:
                                      type: string
                                    type: array
                                type: object
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              matchRules:
                                description: MatchRules identifies the item.
                                items:
                                  description: Match is the desired state of a [google.golang.org/api/compute/v1.HttpRouteRuleMatch].
                                  properties:
                                    clear:
                                      items:
                                        type: string
                                      type: array
                                    fullPathMatch:
                                      type: string
                                    headerMatches:
                                      description: HeaderMatches is replaced whole.
                                        Its order has no meaning.
                                      items:
                                        description: HeaderMatch is the desired state
                                          of a [google.golang.org/api/compute/v1.HttpHeaderMatch].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          exactMatch:
                                            type: string
                                          headerName:
                                            type: string
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          invertMatch:
                                            type: boolean
                                          prefixMatch:
                                            type: string
                                          presentMatch:
                                            type: boolean
                                          rangeMatch:
                                            description: RangeMatch is the desired
                                              state of a [google.golang.org/api/compute/v1.Int64RangeMatch].
                                            properties:
                                              clear:
                                                items:
                                                  type: string
                                                type: array
                                              held:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                              rangeEnd:
                                                description: RangeEnd is any number.
                                                format: int64
                                                type: integer
                                              rangeStart:
                                                description: RangeStart is any number.
                                                format: int64
                                                type: integer
                                            type: object
                                          regexMatch:
                                            type: string
                                          suffixMatch:
                                            type: string
                                        type: object
                                      type: array
                                    held:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    ignoreCase:
                                      type: boolean
                                    metadataFilters:
                                      description: MetadataFilters is replaced whole.
                                        Its order has no meaning.
                                      items:
                                        description: MetadataFilter is the desired
                                          state of a [google.golang.org/api/compute/v1.MetadataFilter].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          filterLabels:
                                            description: FilterLabels is replaced
                                              whole. Its order has no meaning. It
                                              holds at most 64.
                                            items:
                                              description: FilterLabel is the desired
                                                state of a [google.golang.org/api/compute/v1.MetadataFilterLabelMatch].
                                              properties:
                                                clear:
                                                  items:
                                                    type: string
                                                  type: array
                                                held:
                                                  type: object
                                                  x-kubernetes-preserve-unknown-fields: true
                                                name:
                                                  type: string
                                                value:
                                                  type: string
                                              type: object
                                            type: array
                                          filterMatchCriteria:
                                            description: FilterMatchCriteria is MATCH_ALL,
                                              MATCH_ANY, NOT_SET or a newer value.
                                            pattern: ^[A-Z0-9_]*$
                                            type: string
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                        type: object
                                      type: array
                                    pathTemplateMatch:
                                      type: string
                                    prefixMatch:
                                      type: string
                                    queryParameterMatches:
                                      description: QueryParameterMatches is replaced
                                        whole. Its order has no meaning.
                                      items:
                                        description: QueryParameterMatch is the desired
                                          state of a [google.golang.org/api/compute/v1.HttpQueryParameterMatch].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          exactMatch:
                                            type: string
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          name:
                                            type: string
                                          presentMatch:
                                            type: boolean
                                          regexMatch:
                                            type: string
                                        type: object
                                      type: array
                                    regexMatch:
                                      type: string
                                  type: object
                                type: array
                              priority:
                                description: Priority orders the rules, lowest first.
                                  Without one, Build chooses.
                                format: int64
                                type: integer
                              remove:
                                description: Remove deletes the item that has this
                                  one's key, if it is there.
                                type: boolean
                              routeAction:
                                description: RouteAction is the desired state of a
                                  [google.golang.org/api/compute/v1.HttpRouteAction].
                                properties:
                                  cachePolicy:
                                    description: CachePolicy is the desired state
                                      of a [google.golang.org/api/compute/v1.CachePolicy].
                                    properties:
                                      cacheBypassRequestHeaderNames:
                                        description: CacheBypassRequestHeaderNames
                                          is replaced whole. Its order has no meaning.
                                          It holds at most 5.
                                        items:
                                          type: string
                                        type: array
                                      cacheKeyPolicy:
                                        description: CacheKeyPolicy is the desired
                                          state of a [google.golang.org/api/compute/v1.CachePolicyCacheKeyPolicy].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          excludedQueryParameters:
                                            description: ExcludedQueryParameters is
                                              replaced whole. Its order has no meaning.
                                            items:
                                              type: string
                                            type: array
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          includeHost:
                                            type: boolean
                                          includeProtocol:
                                            type: boolean
                                          includeQueryString:
                                            type: boolean
                                          includedCookieNames:
                                            description: IncludedCookieNames is replaced
                                              whole. Its order has no meaning. It
                                              holds at most 5.
                                            items:
                                              type: string
                                            type: array
                                          includedHeaderNames:
                                            description: IncludedHeaderNames is replaced
                                              whole. Its order has no meaning.
                                            items:
                                              type: string
                                            type: array
                                          includedQueryParameters:
                                            description: IncludedQueryParameters is
                                              replaced whole. Its order has no meaning.
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      cacheMode:
                                        description: CacheMode is BYPASS_CACHE, CACHE_ALL_STATIC,
                                          FORCE_CACHE_ALL, USE_ORIGIN_HEADERS or a
                                          newer value. It defaults to CACHE_ALL_STATIC.
                                        pattern: ^[A-Z0-9_]*$
                                        type: string
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      clientTtl:
                                        description: Duration is the desired state
                                          of a [google.golang.org/api/compute/v1.Duration].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          nanos:
                                            description: Nanos is from 0 to 999999999.
                                            format: int64
                                            type: integer
                                          seconds:
                                            description: Seconds is 0 or more.
                                            format: int64
                                            type: integer
                                        type: object
                                      defaultTtl:
                                        description: Duration is the desired state
                                          of a [google.golang.org/api/compute/v1.Duration].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          nanos:
                                            description: Nanos is from 0 to 999999999.
                                            format: int64
                                            type: integer
                                          seconds:
                                            description: Seconds is 0 or more.
                                            format: int64
                                            type: integer
                                        type: object
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                      maxTtl:
                                        description: Duration is the desired state
                                          of a [google.golang.org/api/compute/v1.Duration].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          nanos:
                                            description: Nanos is from 0 to 999999999.
                                            format: int64
                                            type: integer
                                          seconds:
                                            description: Seconds is 0 or more.
                                            format: int64
                                            type: integer
                                        type: object
                                      negativeCaching:
                                        description: NegativeCaching defaults to true.
                                        type: boolean
                                      negativeCachingPolicy:
                                        description: NegativeCachingPolicy is replaced
                                          whole. Its order has no meaning.
                                        items:
                                          description: NegativeCachingPolicy is the
                                            desired state of a [google.golang.org/api/compute/v1.CachePolicyNegativeCachingPolicy].
                                          properties:
                                            clear:
                                              items:
                                                type: string
                                              type: array
                                            code:
                                              description: Code identifies the item.
                                                It is from 300 to 599.
                                              format: int64
                                              type: integer
                                            held:
                                              type: object
                                              x-kubernetes-preserve-unknown-fields: true
                                            ttl:
                                              description: Duration is the desired
                                                state of a [google.golang.org/api/compute/v1.Duration].
                                              properties:
                                                clear:
                                                  items:
                                                    type: string
                                                  type: array
                                                held:
                                                  type: object
                                                  x-kubernetes-preserve-unknown-fields: true
                                                nanos:
                                                  description: Nanos is from 0 to
                                                    999999999.
                                                  format: int64
                                                  type: integer
                                                seconds:
                                                  description: Seconds is 0 or more.
                                                  format: int64
                                                  type: integer
                                              type: object
                                          type: object
                                        type: array
                                      requestCoalescing:
                                        description: RequestCoalescing defaults to
                                          true.
                                        type: boolean
                                      serveWhileStale:
                                        description: Duration is the desired state
                                          of a [google.golang.org/api/compute/v1.Duration].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          nanos:
                                            description: Nanos is from 0 to 999999999.
                                            format: int64
                                            type: integer
                                          seconds:
                                            description: Seconds is 0 or more.
                                            format: int64
                                            type: integer
                                        type: object
                                    type: object
                                  clear:
                                    items:
                                      type: string
                                    type: array
                                  corsPolicy:
                                    description: CorsPolicy is the desired state of
                                      a [google.golang.org/api/compute/v1.CorsPolicy].
                                    properties:
                                      allowCredentials:
                                        type: boolean
                                      allowHeaders:
                                        description: AllowHeaders is replaced whole.
                                          Its order has no meaning.
                                        items:
                                          type: string
                                        type: array
                                      allowMethods:
                                        description: AllowMethods is replaced whole.
                                          Its order has no meaning.
                                        items:
                                          type: string
                                        type: array
                                      allowOriginRegexes:
                                        description: AllowOriginRegexes is replaced
                                          whole. Its order has no meaning.
                                        items:
                                          type: string
                                        type: array
                                      allowOrigins:
                                        description: AllowOrigins is replaced whole.
                                          Its order has no meaning.
                                        items:
                                          type: string
                                        type: array
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      disabled:
                                        type: boolean
                                      exposeHeaders:
                                        description: ExposeHeaders is replaced whole.
                                          Its order has no meaning.
                                        items:
                                          type: string
                                        type: array
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                      maxAge:
                                        format: int64
                                        type: integer
                                    type: object
                                  dynamicCompressionPolicy:
                                    description: DynamicCompressionPolicy is the desired
                                      state of a [google.golang.org/api/compute/v1.DynamicCompressionPolicy].
                                    properties:
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      compressionMode:
                                        description: CompressionMode is AUTOMATIC,
                                          DISABLED or a newer value.
                                        pattern: ^[A-Z0-9_]*$
                                        type: string
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                    type: object
                                  faultInjectionPolicy:
                                    description: FaultInjection is the desired state
                                      of a [google.golang.org/api/compute/v1.HttpFaultInjection].
                                    properties:
                                      abort:
                                        description: FaultAbort is the desired state
                                          of a [google.golang.org/api/compute/v1.HttpFaultAbort].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          httpStatus:
                                            description: HttpStatus is from 200 to
                                              599.
                                            format: int64
                                            type: integer
                                          percentage:
                                            description: Percentage is from 0 to 100.
                                            type: number
                                        type: object
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      delay:
                                        description: FaultDelay is the desired state
                                          of a [google.golang.org/api/compute/v1.HttpFaultDelay].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          fixedDelay:
                                            description: Duration is the desired state
                                              of a [google.golang.org/api/compute/v1.Duration].
                                            properties:
                                              clear:
                                                items:
                                                  type: string
                                                type: array
                                              held:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                              nanos:
                                                description: Nanos is from 0 to 999999999.
                                                format: int64
                                                type: integer
                                              seconds:
                                                description: Seconds is 0 or more.
                                                format: int64
                                                type: integer
                                            type: object
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          percentage:
                                            description: Percentage is from 0 to 100.
                                            type: number
                                        type: object
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                    type: object
                                  held:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  imageOptimizationPolicy:
                                    description: ImageOptimizationPolicy is the desired
                                      state of a [google.golang.org/api/compute/v1.ImageOptimizationPolicy].
                                    properties:
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                      queryParameterInterpretation:
                                        description: QueryParameterInterpretation
                                          is DISABLED, ENABLED or a newer value.
                                        pattern: ^[A-Z0-9_]*$
                                        type: string
                                    type: object
                                  maxStreamDuration:
                                    description: Duration is the desired state of
                                      a [google.golang.org/api/compute/v1.Duration].
                                    properties:
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                      nanos:
                                        description: Nanos is from 0 to 999999999.
                                        format: int64
                                        type: integer
                                      seconds:
                                        description: Seconds is 0 or more.
                                        format: int64
                                        type: integer
                                    type: object
                                  requestMirrorPolicy:
                                    description: RequestMirrorPolicy is the desired
                                      state of a [google.golang.org/api/compute/v1.RequestMirrorPolicy].
                                    properties:
                                      backendService:
                                        type: string
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                      mirrorPercent:
                                        description: MirrorPercent defaults to 100.
                                          It is from 0 to 100.
                                        type: number
                                    type: object
                                  retryPolicy:
                                    description: RetryPolicy is the desired state
                                      of a [google.golang.org/api/compute/v1.HttpRetryPolicy].
                                    properties:
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                      numRetries:
                                        description: NumRetries defaults to 1. It
                                          is 1 or more.
                                        format: int64
                                        type: integer
                                      perTryTimeout:
                                        description: Duration is the desired state
                                          of a [google.golang.org/api/compute/v1.Duration].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          nanos:
                                            description: Nanos is from 0 to 999999999.
                                            format: int64
                                            type: integer
                                          seconds:
                                            description: Seconds is 0 or more.
                                            format: int64
                                            type: integer
                                        type: object
                                      retryConditions:
                                        description: RetryConditions is replaced whole.
                                          Its order has no meaning.
                                        items:
                                          type: string
                                        type: array
                                    type: object
                                  timeout:
                                    description: Duration is the desired state of
                                      a [google.golang.org/api/compute/v1.Duration].
                                    properties:
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                      nanos:
                                        description: Nanos is from 0 to 999999999.
                                        format: int64
                                        type: integer
                                      seconds:
                                        description: Seconds is 0 or more.
                                        format: int64
                                        type: integer
                                    type: object
                                  urlRewrite:
                                    description: UrlRewrite is the desired state of
                                      a [google.golang.org/api/compute/v1.UrlRewrite].
                                    properties:
                                      clear:
                                        items:
                                          type: string
                                        type: array
                                      held:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                      hostRewrite:
                                        type: string
                                      pathPrefixRewrite:
                                        type: string
                                      pathTemplateRewrite:
                                        type: string
                                      regexRewrite:
                                        description: RegexRewrite is the desired state
                                          of a [google.golang.org/api/compute/v1.RegexRewrite].
                                        properties:
                                          clear:
                                            items:
                                              type: string
                                            type: array
                                          held:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          pathPattern:
                                            type: string
                                          pathSubstitution:
                                            type: string
                                        type: object
                                    type: object
                                  weightedBackendServices:
                                    description: WeightedBackendServices is replaced
                                      whole. Its order has no meaning.
                                    items:
                                      description: WeightedBackendService is the desired
                                        state of a [google.golang.org/api/compute/v1.WeightedBackendService].
                                      properties:
                                        backendService:
                                          description: BackendService identifies the
                                            item.
                                          type: string
                                        clear:
                                          items:
                                            type: string
                                          type: array
                                        headerAction:
                                          description: HeaderAction is the desired
                                            state of a [google.golang.org/api/compute/v1.HttpHeaderAction].
                                          properties:
                                            clear:
                                              items:
                                                type: string
                                              type: array
                                            held:
                                              type: object
                                              x-kubernetes-preserve-unknown-fields: true
                                            requestHeadersToAdd:
                                              description: RequestHeadersToAdd is
                                                replaced whole.
                                              items:
                                                description: HeaderOption is the desired
                                                  state of a [google.golang.org/api/compute/v1.HttpHeaderOption].
                                                properties:
                                                  clear:
                                                    items:
                                                      type: string
                                                    type: array
                                                  headerName:
                                                    description: HeaderName identifies
                                                      the item.
                                                    type: string
                                                  headerValue:
                                                    type: string
                                                  held:
                                                    type: object
                                                    x-kubernetes-preserve-unknown-fields: true
                                                  replace:
                                                    type: boolean
                                                type: object
                                              type: array
                                            requestHeadersToRemove:
                                              description: RequestHeadersToRemove
                                                is replaced whole. Its order has no
                                                meaning.
                                              items:
                                                type: string
                                              type: array
                                            responseHeadersToAdd:
                                              description: ResponseHeadersToAdd is
                                                replaced whole.
                                              items:
                                                description: HeaderOption is the desired
                                                  state of a [google.golang.org/api/compute/v1.HttpHeaderOption].
                                                properties:
                                                  clear:
                                                    items:
                                                      type: string
                                                    type: array
                                                  headerName:
                                                    description: HeaderName identifies
                                                      the item.
                                                    type: string
                                                  headerValue:
                                                    type: string
                                                  held:
                                                    type: object
                                                    x-kubernetes-preserve-unknown-fields: true
                                                  replace:
                                                    type: boolean
                                                type: object
                                              type: array
                                            responseHeadersToRemove:
                                              description: ResponseHeadersToRemove
                                                is replaced whole. Its order has no
                                                meaning.
                                              items:
                                                type: string
                                              type: array
                                          type: object
                                        held:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                        weight:
                                          description: Weight is from 0 to 1000.
                                          format: int64
                                          type: integer
                                      type: object
                                    type: array
                                type: object
                              service:
                                type: string
                              urlRedirect:
                                description: Redirect is the desired state of a [google.golang.org/api/compute/v1.HttpRedirectAction].
                                properties:
                                  clear:
                                    items:
                                      type: string
                                    type: array
                                  held:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  hostRedirect:
                                    type: string
                                  httpsRedirect:
                                    type: boolean
                                  pathRedirect:
                                    type: string
                                  prefixRedirect:
                                    type: string
                                  redirectResponseCode:
                                    description: RedirectResponseCode is FOUND, MOVED_PERMANENTLY_DEFAULT,
                                      PERMANENT_REDIRECT, SEE_OTHER, TEMPORARY_REDIRECT
                                      or a newer value. It defaults to MOVED_PERMANENTLY_DEFAULT.
                                    pattern: ^[A-Z0-9_]*$
                                    type: string
                                  stripQuery:
                                    type: boolean
                                type: object
                            type: object
                          type: array
                      required:
                      - name
                      type: object
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  tests:
                    description: Tests merges by item.
                    items:
                      description: Test is the desired state of a [google.golang.org/api/compute/v1.UrlMapTest].
                      properties:
                        clear:
                          items:
                            type: string
                          type: array
                        description:
                          type: string
                        expectedOutputUrl:
                          type: string
                        expectedRedirectResponseCode:
                          description: ExpectedRedirectResponseCode is from 300 to
                            399.
                          format: int64
                          type: integer
                        headers:
                          description: Headers identifies the item. Its order has
                            no meaning.
                          items:
                            description: TestHeader is the desired state of a [google.golang.org/api/compute/v1.UrlMapTestHeader].
                            properties:
                              clear:
                                items:
                                  type: string
                                type: array
                              held:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              name:
                                type: string
                              value:
                                type: string
                            type: object
                          type: array
                        held:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        host:
                          description: Host identifies the item.
                          type: string
                        path:
                          description: Path identifies the item.
                          type: string
                        remove:
                          description: Remove deletes the item that has this one's
                            key, if it is there.
                          type: boolean
                        service:
                          type: string
                      type: object
                    type: array
                type: object
            required:
            - owns
            - path
            type: object
            x-kubernetes-validations:
            - message: path is of another kind of resource
              rule: has(self.healthCheck) == self.path.contains('/healthChecks/')
                && has(self.backendService) == self.path.contains('/backendServices/')
                && has(self.urlMap) == self.path.contains('/urlMaps/')
            - message: exactly one of the fields in [healthCheck backendService urlMap
                nodePool] must be set
              rule: (has(self.healthCheck)?1:0)+(has(self.backendService)?1:0)+(has(self.urlMap)?1:0)+(has(self.nodePool)?1:0)
                == 1
          status:
            description: Status is all that the operator remembers, so a restart loses
              nothing.
            properties:
              conditions:
                description: Conditions has one of the type Ready.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              operation:
                description: Operation is the one in GCP that the operator waits for.
                type: string
              record:
                description: Record says what this object has changed, and what was
                  there before. Do not edit it.
                type: string
              warnings:
                description: Warnings are those of the latest plan.
                items:
                  type: string
                type: array
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
