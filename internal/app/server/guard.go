package server

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// The page loads nothing from elsewhere. Data URLs are the player's own picture.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// ParseHost reads a name for [Config.Hosts], with or without a scheme and a port.
func ParseHost(text string) (string, error) {
	host := text
	if _, rest, ok := strings.Cut(text, "://"); ok {
		host = strings.TrimSuffix(rest, "/")
	}
	if host = hostName(host); host == "" || strings.ContainsAny(host, "/*@?# ") {
		return "", fmt.Errorf("%q is not a host name such as puzzle.example.org", text)
	}
	return host, nil
}

// hostName drops the port, and the differences that do not make another name.
func hostName(host string) string {
	if _, err := netip.ParseAddr(host); err != nil {
		host = (&url.URL{Host: host}).Hostname()
	}
	return strings.TrimSuffix(strings.ToLower(host), ".")
}

// guard keeps other sites' pages away from the server. Such a page gives itself
// away by its Origin, or by its Host if its DNS name was pointed at this machine.
func guard(config Config, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		switch origin := r.Header.Get("Origin"); {
		case !config.allowsHost(hostName(r.Host)):
			refuse(w, http.StatusForbidden, fmt.Sprintf("the host %q is not this server's; to serve under that name, add --allow-host", r.Host))
		case origin != "" && !config.allowsOrigin(origin, r.Host):
			refuse(w, http.StatusForbidden, fmt.Sprintf("pages from %q may not use this server; behind a proxy, add --allow-host", origin))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func (c Config) allowsHost(name string) bool {
	address, err := netip.ParseAddr(name)
	if err == nil && (address.IsLoopback() || c.Public) {
		return true
	}
	return name == "localhost" || slices.Contains(c.Hosts, name) || c.Public && len(c.Hosts) == 0
}

func (c Config) allowsOrigin(origin, host string) bool {
	u, err := url.Parse(origin)
	return err == nil && u.Host != "" && (strings.EqualFold(u.Host, host) || slices.Contains(c.Hosts, hostName(u.Host)))
}
