//go:build !js

package taquin

import "time"

func afterHostTurn(d time.Duration, f func()) { time.AfterFunc(d, f) }
