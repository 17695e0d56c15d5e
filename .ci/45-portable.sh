# The Go forms of the assembly must give the same answers and the same node count.
go test -tags purego ./internal/app/bench ./internal/slide/optimal/expand ./internal/slide/optimal/beam ./internal/slide/optimal/ida ./internal/slide/large/beam
go test -tags purego -short ./internal/slide/optimal/meet ./internal/slide/engine
