//go:build !js

package budget

import "github.com/KimMachineGun/automemlimit/memlimit"

// memoryLimits tell how much memory the container and the machine have.
var memoryLimits = []memlimit.Provider{memlimit.FromCgroup, memlimit.FromSystem}
