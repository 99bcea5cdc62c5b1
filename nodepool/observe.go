package nodepool

// amendObserved adds what the engine cannot see: the pool's size, and a version that the Builder lets stand.
func (b Builder) amendObserved(p *pool, spec, out *Spec) {
	if b.KeepNewerVersion && isOvertaken(spec, p) {
		out.Version = new(*spec.Version)
	}
	sizes := b.sizes
	if b.CurrentNodeCount != nil {
		sizes = zoneSizes{"": *b.CurrentNodeCount}
	}
	out.NodeCount = nil
	if size, ok := sizes.common(); ok && spec.NodeCount != nil && !autoscales(p) {
		out.NodeCount = &size
	}
}
