source .ci/tools.sh
need_program actionlint github.com/rhysd/actionlint/cmd/actionlint@v1.7.12 actionlint
actionlint
