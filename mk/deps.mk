# The only targets that install system packages.

.PHONY: deps deps-lint deps-mpi deps-web deps-python deps-portable deps-windows

BUILD_PACKAGES = pkg-config libzstd-dev libxxhash-dev
TEST_PACKAGES = check bats cmake jq g++ git miller python3 sqlite3 time xxd

# `make deps run` should take seconds, so it leaves out what only the tests need.
PACKAGES_deps = $(BUILD_PACKAGES) $(if $(filter-out deps run,$(MAKECMDGOALS))$(if $(filter run,$(MAKECMDGOALS)),,alone),$(TEST_PACKAGES))
PACKAGES_deps-lint = clang clang-format clang-tidy libclang-rt-dev libomp-dev python3-dev shellcheck valgrind wasi-libc xxd \
	$(PACKAGES_deps-mpi)
PACKAGES_deps-mpi = libopenmpi-dev openmpi-bin
PACKAGES_deps-web = clang lld wasi-libc libclang-rt-dev-wasm32 chromium-headless-shell firefox-esr python3 \
	$(if $(shell command -v npm),,nodejs npm)
PACKAGES_deps-python = $(addprefix python3-,build dev numpy pandas setuptools venv wheel) flake8 mypy
PACKAGES_deps-portable = gcc-aarch64-linux-gnu libc6-dev-arm64-cross musl-tools qemu-user gcc-11 xz-utils
PACKAGES_deps-windows = gcc-mingw-w64-x86-64-win32 xz-utils zip unzip wine wine64

deps deps-lint deps-mpi deps-web deps-python deps-portable deps-windows:
	@sh mk/deps.sh $(PACKAGES_$@)
