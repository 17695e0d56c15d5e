# Plays a short game in Debian's Firefox and WebKit.
source .ci/tools.sh
need_packages firefox-esr firefox-esr fonts-liberation
need_packages WebKitWebDriver webkit2gtk-driver
need_packages xvfb-run xvfb xauth # WebKit needs a display
# Debian has no geckodriver.
PATH=$PATH:$tools/geckodriver/bin
command -v geckodriver >/dev/null || micromamba create -q -y -p "$tools/geckodriver" -c conda-forge geckodriver
TAQUIN_FIREFOX=$(command -v firefox-esr) TAQUIN_WEBKIT=1 \
	xvfb-run --auto-servernum go test ./internal/app/server/browsertest -count 1 -run OtherBrowsers
