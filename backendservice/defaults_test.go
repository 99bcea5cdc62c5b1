package backendservice

import "testing"

func TestDocumentedDefaultsAreNoChange(t *testing.T) {
	const (
		detecting = "outlierDetection: {consecutiveErrors: 3}"
		durations = "baseEjectionTime: {seconds: 30}, interval: {seconds: 1, nanos: 0}"
		tracked   = "connectionTrackingPolicy: {trackingMode: PER_CONNECTION, connectionPersistenceOnUnhealthyBackends: DEFAULT_FOR_PROTOCOL, enableStrongAffinity: false, "
		external  = regional + "loadBalancingScheme: EXTERNAL, protocol: TCP, backends: []"
	)
	suite.Run(t, cases{
		{Name: "outlier durations", Current: detecting, Spec: "outlierDetection: {enforcingConsecutiveErrors: 0, " + durations + "}"},
		{Name: "beside a default that may be a lost zero", Current: detecting, Spec: "outlierDetection: {maxEjectionPercent: 50, " + durations + "}",
			Ambiguous: "outlierDetection.maxEjectionPercent"},
		{Name: "beside a change they are sent", Current: detecting, Spec: "outlierDetection: {consecutiveErrors: 4, interval: {seconds: 1}}",
			Want: patch("outlierDetection: {consecutiveErrors: 4, interval: {seconds: '1'}}")},
		{Name: "and in place of another value", Current: "outlierDetection: {interval: {seconds: '9'}}", Spec: "outlierDetection: {interval: {seconds: 1}}",
			Want: patch("outlierDetection: {interval: {seconds: '1'}}")},
		{Name: "and to turn detection on", Spec: "outlierDetection: {interval: {seconds: 1}}", Want: patch("outlierDetection: {interval: {seconds: '1'}}")},
		{Name: "they meet a null", Current: "outlierDetection: {interval: {seconds: '1'}}", Spec: "outlierDetection: {interval: null}"},
		{Name: "a backend's", Current: "backends: [{" + groupA + ", capacityScaler: 1, preference: DEFAULT}]",
			Spec: "backends: [{" + groupA + ", trafficDuration: SHORT, preference: PREFERENCE_UNSPECIFIED, failover: false}]"},
		{Name: "the cache mode", Current: "cdnPolicy: {signedUrlCacheMaxAgeSec: '5'}", Spec: "cdnPolicy: {cacheMode: CACHE_ALL_STATIC}"},
		{Name: "the sample rate while logging goes off", Current: "logConfig: {enable: true, sampleRate: 0.5}", Spec: "logConfig: {enable: false, sampleRate: 1}",
			Want: patch("logConfig: {enable: false, sampleRate: null}"), Warns: list{"logConfig.sampleRate"}},
		{Name: "a circuit breaker's may be a lost zero", Current: "circuitBreakers: {maxRequests: 5}", Spec: "circuitBreakers: {maxRetries: 1}",
			Ambiguous: "circuitBreakers.maxRetries"},
		{Name: "so a zero is not taken as met", Current: "circuitBreakers: {maxRequests: 5}", Spec: "circuitBreakers: {maxRetries: 0}",
			Want: patch("circuitBreakers: {maxRetries: 0}"), Ambiguous: "circuitBreakers.maxRetries"},
	})
	regionalSuite.Run(t, cases{
		{Name: "failover", Current: passthrough, Spec: "failoverPolicy: {disableConnectionDrainOnFailover: false, dropTrafficIfUnhealthy: false, failoverRatio: 0}"},
		{Name: "internal tracking", Current: passthrough, Spec: tracked + "idleTimeoutSec: 600}"},
		{Name: "external tracking", Current: external, Spec: tracked + "idleTimeoutSec: 60}"},
		{Name: "the internal default is a change elsewhere", Current: external, Spec: "connectionTrackingPolicy: {idleTimeoutSec: 600}",
			Want: patch("connectionTrackingPolicy: {idleTimeoutSec: 600}")},
		{Name: "a fixed idle timeout is not sent", Current: passthrough, Spec: "connectionTrackingPolicy: {trackingMode: PER_SESSION, idleTimeoutSec: 600}",
			Want: patch("connectionTrackingPolicy: {trackingMode: PER_SESSION}")},
	})
}
