package plantest

import (
	"math/rand/v2"
	"strings"
	"sync"

	"github.com/gcpupdate/gcpupdate/gcptest"
)

// Transient are the faults that a client must get over.
var Transient = []gcptest.Fault{gcptest.Unavailable, gcptest.RateLimited, gcptest.Busy, gcptest.DropRequest, gcptest.DropReply}

// FailAFifth makes one request in five fail, in a seeded order.
func FailAFifth() func(gcptest.Request) gcptest.Fault {
	var mu sync.Mutex
	random := rand.New(rand.NewPCG(1, 2))
	return func(gcptest.Request) gcptest.Fault {
		mu.Lock()
		defer mu.Unlock()
		if random.IntN(5) > 0 {
			return gcptest.NoFault
		}
		return Transient[random.IntN(len(Transient))]
	}
}

// IsWrite reports whether a request changes a resource.
func IsWrite(r gcptest.Request) bool { return r.Call != "get" && !strings.Contains(r.Call, ".") }

// OnWrite calls do at the write with an index, and gives that write the fault that it returns.
func OnWrite(index int, do func() gcptest.Fault) func(gcptest.Request) gcptest.Fault {
	var mu sync.Mutex
	return func(r gcptest.Request) gcptest.Fault {
		mu.Lock()
		defer mu.Unlock()
		if IsWrite(r) {
			if index--; index == -1 {
				return do()
			}
		}
		return gcptest.NoFault
	}
}

// Calls returns the calls that a server has received, apart from those about operations.
func Calls(s *gcptest.Server) (calls []string) {
	for _, r := range s.Requests() {
		if !strings.HasPrefix(r.Call, "operations.") {
			calls = append(calls, r.Call)
		}
	}
	return calls
}
