//go:build unix

package cluster_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nkeys"
)

func keepsSecret(t *testing.T, secret string, processes ...*process) {
	t.Helper()
	for _, p := range processes {
		if strings.Contains(p.stdout.String()+p.stderr.String(), secret) {
			t.Errorf("%v shows the secret", p.cmd.Args[1])
		}
	}
}

func TestToken(t *testing.T) {
	t.Parallel()
	const secret = "open-sesame"
	file := writeFile(t, "token", []byte("\ufeff"+secret+"\r\n"))
	h := startHub(t, "--token-file", file)
	inURL := func(token string) string { return strings.Replace(h.url, "//", "//"+token+"@", 1) }
	worker := start(t, "", []string{"TAQUIN_CLUSTER_TOKEN=" + secret}, "worker", "--cluster", h.url).says("working for")
	byFile, byURL := h.solve(other, "--token-file", file), h.solve(hard, "--cluster", inURL(secret))
	byFile.proves(otherLength)
	byURL.proves(hardLength)
	keepsSecret(t, secret, worker, byFile, byURL,
		h.worker("").exits(2).says("credentials"),
		h.solve(hard, "--cluster", inURL(secret+"-wrong")).exits(2).says("credentials"),
		h.solve(hard, "--cluster", inURL(secret)+"x").exits(2).says("HOST:PORT"),
		h.solve(hard, "--cluster", inURL(secret+":")).exits(2).says("credentials"),
		h.solve(hard, "--cluster", inURL(secret+":"+secret)).exits(2).says("credentials"),
		h.solve(hard, "--token-file", secret).exits(2).says("--token-file"),
		h.says("authentication error - User"))
}

func TestCredentialsFile(t *testing.T) {
	t.Parallel()
	pair := func(prefix nkeys.PrefixByte) (nkeys.KeyPair, string) {
		keys, err := nkeys.CreatePair(prefix)
		must(t, err)
		public, err := keys.PublicKey()
		must(t, err)
		return keys, public
	}
	sign := func(claims jwt.Claims, by nkeys.KeyPair) string {
		token, err := claims.Encode(by)
		must(t, err)
		return token
	}
	operator, operatorID := pair(nkeys.PrefixByteOperator)
	account, accountID := pair(nkeys.PrefixByteAccount)
	stranger, _ := pair(nkeys.PrefixByteAccount)
	_, systemID := pair(nkeys.PrefixByteAccount)
	user, userID := pair(nkeys.PrefixByteUser)
	seed, err := user.Seed()
	must(t, err)
	creds := func(by nkeys.KeyPair) string {
		text, err := jwt.FormatUserConfig(sign(jwt.NewUserClaims(userID), by), seed)
		must(t, err)
		return writeFile(t, "user.creds", text)
	}
	claims := jwt.NewAccountClaims(accountID)
	claims.Limits.DiskStorage = jwt.NoLimit
	h := startHub(t, "--config", writeFile(t, "hub.conf", fmt.Appendf(nil,
		"operator: %q\nsystem_account: %s\nresolver: MEMORY\nresolver_preload: {\n%s: %q\n%s: %q\n}\n",
		sign(jwt.NewOperatorClaims(operatorID), operator), systemID,
		accountID, sign(claims, operator), systemID, sign(jwt.NewAccountClaims(systemID), operator))))

	worker, job := h.worker("", "--creds", creds(account)), h.solve(hard, "--creds", creds(account))
	job.proves(hardLength)
	keepsSecret(t, string(seed), worker, job,
		h.worker("").exits(2).says("credentials"), h.worker("", "--creds", creds(stranger)).exits(2).says("credentials"), h.process)
}

// certificate returns the files of a self-signed certificate for loopback.
func certificate(t *testing.T) (cert, key string) {
	public, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{{127, 0, 0, 1}}, IsCA: true, BasicConstraintsValid: true}
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	must(t, err)
	secret, err := x509.MarshalPKCS8PrivateKey(private)
	must(t, err)
	return writeFile(t, "cert.pem", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})),
		writeFile(t, "key.pem", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: secret}))
}

func TestTLS(t *testing.T) {
	t.Parallel()
	cert, key := certificate(t)
	wrong, _ := certificate(t)
	h := startHub(t, "--tls-cert", cert, "--tls-key", key)
	h.worker("", "--tls-ca", cert)
	h.solve(hard, "--tls-ca", cert).proves(hardLength)
	h.worker("", "--tls-ca", wrong).exits(2).says("certificate")

	mutual := startHub(t, "--config", writeFile(t, "hub.conf",
		fmt.Appendf(nil, "tls { cert_file: %q, key_file: %q, ca_file: %[1]q, verify: true, timeout: 60 }\n", cert, key)))
	mutual.worker("", "--tls-ca", cert, "--tls-cert", cert, "--tls-key", key).says("working for")
	mutual.worker("", "--tls-ca", cert).exits(2)
}
