package budget

// memoryLimits is empty, since a browser tells nothing of its memory.
var memoryLimits []func() (uint64, error)
