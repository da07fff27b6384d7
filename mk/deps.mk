# The only targets that install system packages.

.PHONY: deps deps-lint deps-mpi deps-web deps-bench

BUILD_PACKAGES = pkg-config libzstd-dev libxxhash-dev
TEST_PACKAGES = check bats jq g++ git python3 sqlite3 time

# `make deps run` should take seconds, so it leaves out what only the tests need.
PACKAGES_deps = $(BUILD_PACKAGES) $(if $(filter-out deps run,$(MAKECMDGOALS))$(if $(filter run,$(MAKECMDGOALS)),,alone),$(TEST_PACKAGES))
PACKAGES_deps-lint = clang clang-format clang-tidy libclang-rt-dev libomp-dev shellcheck \
	$(PACKAGES_deps-mpi)
PACKAGES_deps-mpi = libopenmpi-dev openmpi-bin
PACKAGES_deps-web = chromium $(if $(shell command -v npm),,nodejs npm)
PACKAGES_deps-bench = mawk jq

deps deps-lint deps-mpi deps-web deps-bench:
	@sh mk/deps.sh $(PACKAGES_$@)
