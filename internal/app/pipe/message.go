package pipe

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"unsafe"

	"github.com/taquin/taquin/internal/app/api"
	"github.com/taquin/taquin/search"
)

// request is a line from the owner. One without a route cancels the request with its id.
type request struct {
	ID      int             `json:"id"`
	Route   string          `json:"route"`
	Request json.RawMessage `json:"request"`
	Arrays  []array         `json:"arrays"`

	payload api.Payload
	// refusal is set if an array was passed over, since it does not fit the memory.
	refusal error
}

// reply is a line to the owner. One with progress is followed by another for its id.
type reply struct {
	ID       int          `json:"id"`
	Progress []int        `json:"progress,omitempty"` // what is done, and the total
	Problem  *api.Problem `json:"problem,omitempty"`
	Arrays   []array      `json:"arrays,omitempty"`
}

// array announces some of the bytes that follow a line. Its name tells the type of its numbers, which are in the machine's own order.
type array struct {
	Name  string `json:"name"`
	Bytes int64  `json:"bytes"`
}

func bytesOf[T int16 | int32 | int64](numbers []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), len(numbers)*int(unsafe.Sizeof(one)))
}

// readRequest reads a line and its arrays. It returns [io.EOF] if the input ends, even within those.
// The arrays may take room bytes.
func readRequest(in *bufio.Reader, room int64) (r request, err error) {
	line, err := in.ReadBytes('\n')
	if err != nil {
		return r, err
	}
	if err := json.Unmarshal(line, &r); err != nil {
		return r, fmt.Errorf("a line is no request: %w", err)
	}
	for _, a := range r.Arrays {
		if a.Bytes > room {
			r.refusal = fmt.Errorf("%w for an array of %d bytes", search.ErrMemory, a.Bytes)
			_, err = io.CopyN(io.Discard, in, a.Bytes)
		} else {
			room -= a.Bytes
			err = r.readArray(in, a)
		}
		if errors.Is(err, io.ErrUnexpectedEOF) {
			err = io.EOF
		}
		if err != nil {
			return r, err
		}
	}
	return r, nil
}

func (r *request) readArray(in io.Reader, a array) error {
	switch a.Name {
	case "states":
		return readNumbers(in, a, &r.payload.States)
	case "actions":
		return readNumbers(in, a, &r.payload.Actions)
	case "ranks":
		return readNumbers(in, a, &r.payload.Ranks)
	}
	return fmt.Errorf("a request has no array %.40q", a.Name)
}

func readNumbers[T int16 | int32 | int64](in io.Reader, a array, into *[]T) error {
	size := int64(unsafe.Sizeof(T(0)))
	if a.Bytes < 0 || a.Bytes%size != 0 {
		return fmt.Errorf("the array %s cannot have %d bytes", a.Name, a.Bytes)
	}
	*into = make([]T, a.Bytes/size)
	_, err := io.ReadFull(in, bytesOf(*into))
	return err
}

// encode returns the line of a reply with its answer, and then the bytes of each array that is not nil.
func (r reply) encode(answer any, p api.Payload) [][]byte {
	parts := [][]byte{nil}
	for _, a := range []struct {
		name  string
		bytes []byte
	}{
		{"states", bytesOf(p.States)}, {"ranks", bytesOf(p.Ranks)}, {"table", bytesOf(p.Table)}, {"distances", bytesOf(p.Distances)},
		{"moved", p.Moved}, {"solved", p.Solved}, {"legal", p.Legal}, {"best", p.Best}, {"pixels", p.Pixels},
	} {
		if a.bytes != nil {
			r.Arrays, parts = append(r.Arrays, array{a.name, int64(len(a.bytes))}), append(parts, a.bytes)
		}
	}
	line := marshal(r)
	parts[0] = slices.Concat(line[:len(line)-1], []byte(`,"answer":`), marshal(answer), []byte("}\n"))
	return parts
}

// marshal takes an answer's own JSON as it is, which package json would check and copy.
func marshal(value any) (text []byte) {
	var err error
	if own, ok := value.(json.Marshaler); ok {
		text, err = own.MarshalJSON()
	} else {
		text, err = json.Marshal(value)
	}
	if err != nil {
		panic(err) // answers hold only what JSON can
	}
	return text
}
