# Every target installs what it needs; see scripts/setup.
export WEIGHPOINT_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/weighpoint
TOOLS := $(subst $() ,:,$(addprefix $(WEIGHPOINT_CACHE)/,bin rust/bin trunk/bin binaryen/bin shellcheck/bin actionlint/bin node/bin python/bin))
export PATH := $(TOOLS):$(PATH):$(HOME)/.cargo/bin
# Through a shell, so that commands are found on the PATH as it is after set-up.
SHELL := bash

.PHONY: run site build dist check check-platforms test test-engine test-release bench fuzz reference snapshots
.NOTPARALLEL:

run:
	@scripts/setup build
	trunk serve

site:
	@scripts/setup build
	trunk build --release

build: site
	WEIGHPOINT_SITE_DIR="$(CURDIR)/dist" cargo build --release --locked --package weighpoint

dist: build
	@scripts/setup dist
	scripts/archive
	WEIGHPOINT_SITE_DIR="$(CURDIR)/dist" scripts/package

# The cheapest first.
check:
	@scripts/setup check
	cargo fmt --all --check
	shellcheck scripts/setup scripts/compile-page scripts/assemble-site scripts/archive scripts/package scripts/check-platforms scripts/fuzz .ci/run
	actionlint
	ruff format --quiet --check && ruff check --quiet && mypy
	npm run --silent check
	cargo clippy --locked --workspace --all-targets -- --deny warnings
	cargo clippy --locked --package weighpoint-page --package weighpoint --no-default-features --target wasm32-unknown-unknown -- --deny warnings

check-platforms:
	@scripts/setup rust
	scripts/check-platforms

# The engine's tests need no release build, so they do not wait for one.
test: test-engine test-release

test-engine:
	@scripts/setup rust
	cargo test --locked --package weighpoint

test-release: dist
	@scripts/setup test
	cargo test --locked --package weighpoint --test suite -- --ignored workbook_formulas whole_files
	npm test --silent
	npm run --silent test:firefox
ifeq ($(shell uname -s),Linux)
	npm run --silent test:webkit
else
	@echo "Skipping the WebKit tests: WebKitGTK's driver runs only on Linux."
endif

bench: build
	@scripts/setup bench
	WEIGHPOINT_SITE_DIR="$(CURDIR)/dist" cargo bench --locked --package weighpoint --bench '*'
	node scripts/bench-page.js

fuzz:
	@scripts/setup fuzz
	scripts/fuzz

reference:
	WRITE_REFERENCE=1 cargo test --locked --package weighpoint --test suite manual::the_reference

snapshots:
	INSTA_UPDATE=always cargo test --locked --package weighpoint --test suite snapshots::
