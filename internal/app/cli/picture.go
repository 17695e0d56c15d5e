package cli

import (
	"fmt"
	"image"
	_ "image/gif" // the formats that --picture reads
	_ "image/jpeg"
	_ "image/png"
	"io"
	"os"

	_ "golang.org/x/image/webp"
)

// maxPicturePixels is more than a camera's photograph has, and takes 256 MiB at most.
const maxPicturePixels = 64 << 20

func readPicture(path string) (image.Image, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	config, _, err := image.DecodeConfig(file)
	if err != nil {
		return nil, fmt.Errorf("it is not a PNG, JPEG, GIF or WebP picture: %w", err)
	} else if int64(config.Width)*int64(config.Height) > maxPicturePixels {
		return nil, fmt.Errorf("it has %dx%d pixels, and a picture may have %d million", config.Width, config.Height, maxPicturePixels/1_000_000)
	} else if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	picture, _, err := image.Decode(file)
	return picture, err
}
