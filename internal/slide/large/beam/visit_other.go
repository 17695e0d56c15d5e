//go:build !amd64 || purego

package beam

func (l *lane) visit(from, to int, tour []byte) (read int, lowest int32) {
	return l.visitPortable(from, to, tour)
}
