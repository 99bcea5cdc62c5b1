// Package loadbalancer plans one release across health checks, backend services
// and URL maps, in an order that drops no request.
//
// A [Spec] holds the Specs of the resources, and the paths of those to delete.
// Everything is checked before the first write. What adds then comes before what
// takes away: a check before its service, a service and its health before the
// route to it, and the end of a route, and a wait, before the end of its service.
//
//	client, err := loadbalancer.NewClient(ctx)
//	...
//	result, err := client.Reconcile(ctx, spec)
//
// After a failure the next [Client.Reconcile] finishes the rest, and [Client.Undo]
// takes back what was done. Each resource is merged by its own package.
package loadbalancer
