package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// inputFiles holds the files that a command may read, and so must not write.
type inputFiles []fs.FileInfo

// inputFiles returns standard input, and every file that an argument or a flag names, apart from the flag for the output.
// It does not ask which of them are read, so a new flag is safe too.
func (a *app) inputFiles(cmd *cobra.Command, args []string, outputFlag string) (files inputFiles) {
	names := slices.Clone(args)
	for first := range min(2, len(args)) { // a name that the shell split is put together again
		names = append(names, strings.Join(args[first:], " "))
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Name != outputFlag {
			names = append(names, flag.Value.String())
		}
	})
	for _, name := range names {
		if info, err := os.Stat(name); err == nil {
			files = append(files, info)
		}
	}
	if stdin, ok := a.stdin.(*os.File); ok {
		if info, err := stdin.Stat(); err == nil {
			files = append(files, info)
		}
	}
	return files
}

// protect fails if writing to path would destroy one of the files, under any of its names.
func (files inputFiles) protect(path string) error {
	target, err := os.Stat(path)
	if err == nil && target.Mode().IsRegular() && slices.ContainsFunc(files, func(input fs.FileInfo) bool { return os.SameFile(input, target) }) {
		return fmt.Errorf("%s is an input of this command: write to another file", path)
	}
	return nil
}

// holds reports whether a file has just this content.
func holds(path string, content []byte) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(content)) {
		return false
	}
	old, err := os.ReadFile(path)
	return err == nil && bytes.Equal(old, content)
}

// writeNewFile is [os.WriteFile], but fails with [fs.ErrExist] if the name is taken.
func writeNewFile(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}
