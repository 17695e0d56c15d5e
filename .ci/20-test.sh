source .ci/tools.sh
need_browser
need_packages tmux tmux # plays the terminal game
go test -timeout 30m ./... # on a busy machine the browser tests outlast the default of 10 minutes
