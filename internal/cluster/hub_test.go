package cluster

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Only the settings are made here: nothing listens, and no name is looked up.
func TestHubIsOpenOnlyOnLoopback(t *testing.T) {
	const secret, needs = "open-sesame", "requires credentials"
	for _, c := range []struct{ listen, token, config, refusal string }{
		{},
		{listen: "localhost:0"},
		{listen: "[::1]:4222"},
		{listen: ":4222", refusal: needs},
		{listen: "0.0.0.0:4222", refusal: needs},
		{listen: "[::]:4222", refusal: needs},
		{listen: "192.0.2.1:4222", refusal: needs},
		{listen: "hub.invalid:4222", refusal: needs},
		{listen: ":4222", token: secret},
		{listen: "4222", refusal: "HOST:PORT"},
		{config: "port: 5000"},
		{config: "listen: 0.0.0.0:5000", refusal: needs},
		{config: "http_port: 8222", refusal: "one port"},
		{listen: ":1", config: "authorization { users: [{user: a, password: " + secret + "}] }"},
		{listen: ":1", config: "authorization { users: [{user: a}] }", refusal: needs},
		{listen: ":1", config: "authorization { users: [{user: a, password: b}] }\nno_auth_user: a", refusal: needs},
		{listen: ":1", config: "accounts { S: {users: [{user: a, password: b}]} }\nsystem_account: S", refusal: needs},
		{listen: ":1", token: secret, config: "accounts { S: {users: [{user: a, password: b}]} }\nsystem_account: S", refusal: "cannot be added"},
		{config: "port: 1\nauthorization { token: $" + secret + " }", refusal: "line 2"},
	} {
		h := Hub{Listen: c.listen, Token: c.token, Note: func(string) {}}
		if c.config != "" {
			h.Config = filepath.Join(t.TempDir(), "hub.conf")
			if err := os.WriteFile(h.Config, []byte(c.config), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		o, err := h.options()
		if (err == nil) != (c.refusal == "") || err != nil && (!strings.Contains(err.Error(), c.refusal) || strings.Contains(err.Error(), secret)) {
			t.Errorf("%+v: %v", c, err)
		} else if err == nil && c.listen == "" && o.Host != "127.0.0.1" {
			t.Errorf("%+v listens on %s", c, o.Host)
		}
	}
}

func TestAddressesShowNoSecret(t *testing.T) {
	for _, url := range []string{"nats://secret@h:1", "u:secret@h:1,secret@g:2", "nats://secret/x@h:1", "nats://secret#@h", "nats://se%cret@h", "secret://h"} {
		if shown, err := (Access{URL: url}).addresses(); strings.Contains(shown, "cret") || err != nil && strings.Contains(err.Error(), "cret") {
			t.Errorf("%s: %s, %v", url, shown, err)
		}
	}
}
