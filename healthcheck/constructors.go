package healthcheck

import "math"

// A Port is where a check probes: a number from 1 to 65535, or [ServingPort].
type Port int64

// ServingPort probes each backend where it serves: at the port of a network endpoint, or at
// the backend service's named port of an instance group. Passthrough load balancers need a number.
const ServingPort Port = math.MinInt64

func (p Port) fields() (*int64, PortSpecification) {
	if p == ServingPort {
		return nil, PortSpecificationServingPort
	}
	return new(int64(p)), PortSpecificationFixedPort
}

// HTTP returns the Spec of a check that expects status 200 from a path.
// Like the other constructors, it names the protocol and its arguments, and keeps all else.
func HTTP(port Port, path string) *Spec {
	number, way := port.fields()
	return &Spec{HttpHealthCheck: &HTTPHealthCheck{Port: number, PortSpecification: way, RequestPath: &path}}
}

// HTTPS is [HTTP] over TLS. The prober does not verify the certificate.
func HTTPS(port Port, path string) *Spec {
	return &Spec{HttpsHealthCheck: (*HTTPSHealthCheck)(HTTP(port, path).HttpHealthCheck)}
}

// HTTP2 is [HTTPS] with HTTP/2.
func HTTP2(port Port, path string) *Spec {
	return &Spec{Http2HealthCheck: (*HTTP2HealthCheck)(HTTP(port, path).HttpHealthCheck)}
}

// TCP returns the Spec of a check that expects a connection to open.
func TCP(port Port) *Spec {
	number, way := port.fields()
	return &Spec{TcpHealthCheck: &TCPHealthCheck{Port: number, PortSpecification: way}}
}

// SSL returns the Spec of a check that expects a TLS handshake to succeed.
func SSL(port Port) *Spec { return &Spec{SslHealthCheck: (*SSLHealthCheck)(TCP(port).TcpHealthCheck)} }

// GRPC returns the Spec of a check that asks the gRPC health service, without TLS,
// whether a service is SERVING. The service "" stands for the whole server.
func GRPC(port Port, service string) *Spec {
	number, way := port.fields()
	return &Spec{GrpcHealthCheck: &GRPCHealthCheck{Port: number, PortSpecification: way, GrpcServiceName: &service}}
}

// GRPCWithTLS is [GRPC] over TLS.
func GRPCWithTLS(port Port, service string) *Spec {
	number, way := port.fields()
	return &Spec{GrpcTlsHealthCheck: &GRPCTLSHealthCheck{Port: number, PortSpecification: way, GrpcServiceName: &service}}
}
