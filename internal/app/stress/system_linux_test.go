package stress

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// residentBytes returns the memory that a process holds, or 0 if it has ended.
func residentBytes(pid int) int {
	var size, resident int
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	_, _ = fmt.Sscan(string(text), &size, &resident)
	return resident * os.Getpagesize()
}

// endWithTest keeps a server from outliving a test that is killed.
func endWithTest(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }

// A terminal is a pseudo-terminal: the test has the keyboard's end, and the product the device.
type terminal struct{ keyboard, device *os.File }

func openTerminal() (*terminal, error) {
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_CLOEXEC|unix.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	t := &terminal{keyboard: os.NewFile(uintptr(fd), "keyboard")}
	number, err := unix.IoctlGetInt(fd, unix.TIOCGPTN)
	err = errors.Join(err,
		unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0),
		unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 80}))
	if err == nil {
		t.device, err = os.OpenFile(fmt.Sprintf("/dev/pts/%d", number), os.O_RDWR|unix.O_NOCTTY, 0)
	}
	if err != nil {
		t.keyboard.Close()
		return nil, err
	}
	return t, nil
}

func (t *terminal) Close() error { return errors.Join(t.device.Close(), t.keyboard.Close()) }

func (t *terminal) attach(cmd *exec.Cmd) {
	cmd.Stdin, cmd.Stdout = t.device, t.device
	cmd.SysProcAttr.Setsid, cmd.SysProcAttr.Setctty = true, true
}

// press waits for the first output, types the keys, and then types q until the terminal is closed.
func (t *terminal) press(keys []string) {
	_, err := t.keyboard.Read(make([]byte, 1))
	go func() { _, _ = io.Copy(io.Discard, t.keyboard) }()
	for i := 0; err == nil; i++ {
		key := "q"
		if i < len(keys) {
			key = keys[i]
		}
		_, err = t.keyboard.WriteString(key)
		time.Sleep(3 * time.Millisecond) // lets searches begin between keys
	}
}
