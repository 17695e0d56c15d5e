package stress

import (
	"fmt"
	"strings"
)

// pipe sends some requests, and ends the input at once. The process must then end too, with whatever it has answered.
func pipe(c *trial) {
	var input strings.Builder
	for id := range c.between(1, 8) {
		request := newTrial(fmt.Sprint(c.Uint64()), pick(c, routes...), false, c.oneIn(2))
		if request.mutated { // the package sends only whole JSON
			request.body = toJSON(map[string]string{"board": request.body})
		}
		fmt.Fprintf(&input, `{"id":%d,"route":%q,"request":%s}`+"\n", id, request.name[1:], request.body)
	}
	const states = "\x01\x00\x02\x00\x00\x00\x03\x00"
	fmt.Fprintf(&input, `{"id":9,"route":"arrays/ask","request":{"space":{"size":"2x2"},"best":true},"arrays":[{"name":"states","bytes":8}]}`+"\n%s", states)
	c.add(asOnlyInput, "requests", input.String())
}
