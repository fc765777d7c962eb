# `make help` lists the targets, from the comments that start with two hashes.
#
# `make`, `make install` and `make check` need a C compiler, libyaml, zlib, libuuid, xxHash and Jansson, and touch
# no network. The other targets first install what they lack, through scripts/setup.sh.

# Packagers' tools say `prefix`.
PREFIX ?= /usr/local
ifeq ($(origin prefix),command line)
override PREFIX := $(prefix)
endif
# zsh and dash do not expand the ~ of `make install PREFIX=~/.local`.
override PREFIX := $(if $(filter ~ ~/%,$(firstword $(PREFIX))),$(HOME)$(subst ^~,,^$(PREFIX)),$(PREFIX))
BUILD = build
CFLAGS ?= -O2 -g
VERSION := $(shell sed -n 's/^.define CT_VERSION "\(.*\)"/\1/p' lib/model/names.h)
DARWIN := $(findstring -apple-,$(shell $(CC) -dumpmachine))

ALL_CFLAGS = -std=c11 -D_XOPEN_SOURCE=700 $(if $(DARWIN),-D_DARWIN_C_SOURCE) -Iinclude -Ilib -Itoolchain \
	-Wall -Wextra -Wshadow -Wmissing-prototypes -ffunction-sections -fdata-sections $(CPPFLAGS) $(CFLAGS)
WRAPPER_LIBS = -lyaml -lz
LIBS = $(WRAPPER_LIBS) -ljansson $(if $(DARWIN),,-luuid) -pthread

# $(call static_with,LIBRARIES): the flags for a static program, if those have archives
static_with = $(shell echo 'int main(void) { return 0; }' | \
	$(CC) $(CFLAGS) $(LDFLAGS) -static -x c - $(1) -o /dev/null 2>/dev/null && echo -static -Wl,--gc-sections -s)
# The wrappers run in every action, under any LD_LIBRARY_PATH. `make STATIC=` links them dynamically.
# `make PORTABLE=1` links the command statically too.
STATIC ?= $(call static_with,$(WRAPPER_LIBS))

HOMEBREW_CURE = brew install libyaml xxhash jansson, and make CPPFLAGS=-I$$(brew --prefix)/include LDFLAGS=-L$$(brew --prefix)/lib

# $(call files,DIRECTORY,PATTERN), at any depth
files = $(sort $(foreach name,$(wildcard $(1)/*),$(if $(wildcard $(name)/.),$(call files,$(name),$(2)),$(filter $(2),$(name)))))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
LIBRARY = $(BUILD)/lib/libcrosstie.a
COMMAND_OBJECTS = $(call objects,$(filter-out toolchain/main.c,$(call files,toolchain,%.c)))
PROGRAMS = $(BUILD)/bin/crosstie $(BUILD)/libexec/crosstie/cc_wrapper $(BUILD)/libexec/crosstie/python_shim
DATA = $(call files,bzl,%) $(call files,recipes,%)
SHARED = $(patsubst %,$(BUILD)/share/crosstie/%,$(DATA))

all: $(LIBRARY) $(PROGRAMS) $(SHARED) ## build the library and the programs

# The library and the wrappers need less than the command does. Apple's compiler searches none of Homebrew's folders on arm64.
$(BUILD)/library-headers-found: HEADERS = yaml.h zlib.h
$(BUILD)/command-headers-found: HEADERS = yaml.h zlib.h uuid/uuid.h xxhash.h jansson.h
$(BUILD)/%-headers-found:
	@mkdir -p $(@D)
	@for header in $(HEADERS); do \
		$(CC) $(ALL_CFLAGS) -include $$header -E -x c /dev/null >/dev/null 2>&1 && continue; \
		printf '%s\n' "$(CC) cannot include $$header" "  crosstie is built with libyaml, zlib, libuuid, xxHash and Jansson" \
			'  $(if $(DARWIN),$(HOMEBREW_CURE),install their development files; or name their folders in CPPFLAGS and LDFLAGS)' >&2; \
		exit 1; \
	done; touch $@

$(call objects,$(call files,toolchain,%.c)): | $(BUILD)/command-headers-found
$(BUILD)/obj/%.o: %.c | $(BUILD)/library-headers-found
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c $< -o $@

# Clients may link it into a shared object.
$(call objects,$(call files,lib,%.c)): ALL_CFLAGS += -fPIC
$(LIBRARY): $(call objects,$(call files,lib,%.c))
	@mkdir -p $(@D)
	rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/bin/crosstie: $(call objects,toolchain/main.c) $(COMMAND_OBJECTS) $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $(if $(PORTABLE),$(call static_with,$(LIBS))) $^ $(LIBS) -o $@

$(BUILD)/libexec/crosstie/cc_wrapper: $(call objects,$(filter-out %/python_shim.c,$(wildcard wrapper/*.c)))
$(BUILD)/libexec/crosstie/python_shim: $(call objects,wrapper/python_shim.c wrapper/action.c)
$(filter $(BUILD)/libexec/%,$(PROGRAMS)): $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $(STATIC) $(filter %.o,$^) $(LIBRARY) $(WRAPPER_LIBS) -o $@

$(SHARED): $(BUILD)/share/crosstie/%: %
	@mkdir -p $(@D)
	cp $< $@

# $(call put,MODE,FOLDER,FILES)
put = $(if $(3),mkdir -p "$(DESTDIR)$(PREFIX)/$(2)" && install -m $(1) $(3) "$(DESTDIR)$(PREFIX)/$(2)")

# It removes the data files of an earlier version by their list, so that recipes which someone has added stay.
install: all ## copy them to PREFIX, under DESTDIR
	$(call put,755,bin,$(BUILD)/bin/crosstie $(wildcard packaging/gen-bazel-toolchain))
	$(call put,755,libexec/crosstie,$(filter $(BUILD)/libexec/%,$(PROGRAMS)))
	$(call put,755,libexec/crosstie/bin,$(wildcard packaging/bazel))
	$(call put,644,lib,$(LIBRARY))
	$(call put,644,include,include/crosstie.h)
	mkdir -p "$(DESTDIR)$(PREFIX)/share/crosstie" && cd "$(DESTDIR)$(PREFIX)/share/crosstie" && \
		{ [ ! -f installed-files ] || xargs rm -f <installed-files; } && printf '%s\n' $(DATA) >installed-files
	$(foreach folder,$(sort $(dir $(DATA))),$(call put,644,share/crosstie/$(folder),$(filter $(wildcard $(folder)*),$(DATA))) &&) true
	$(call put,644,share/crosstie,$(wildcard packaging/easybuild_hooks.py))
	$(call put,644,share/crosstie/easyblocks,$(wildcard packaging/easyblocks/*.py))
	$(call put,644,share/man/man1,$(wildcard docs/man/*.1))
	$(call put,644,share/man/man5,$(wildcard docs/man/*.5))
	$(call put,644,share/bash-completion/completions,$(wildcard packaging/completion/crosstie))
	$(call put,644,share/zsh/site-functions,$(wildcard packaging/completion/_crosstie))
	sed -e 's/@VERSION@/$(VERSION)/' -e 's/@LIBS@/$(WRAPPER_LIBS)/' lib/crosstie.pc.in >$(BUILD)/crosstie.pc
	$(call put,644,lib/pkgconfig,$(BUILD)/crosstie.pc)

# An installed tree for the demo and the tests.
stage:
	@$(MAKE) -s install DESTDIR= PREFIX="$(abspath $(BUILD))/stage"

UNIT = $(BUILD)/tests/unit
STANDIN = $(BUILD)/tests/standin
FUZZERS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/*.c))
JOBS = $(if $(filter -j% --jobserver%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))

$(BUILD)/obj/tests/unit/%.o: ALL_CFLAGS += -Itests/unit
$(UNIT): $(call objects,$(call files,tests/unit,%.c)) $(COMMAND_OBJECTS) $(LIBRARY)
$(STANDIN): $(call objects,tests/golden/standin.c)
$(UNIT)-library: LIBS = $(WRAPPER_LIBS)
$(UNIT)-library: $(call objects,$(wildcard tests/unit/*.c) \
	$(foreach folder,$(wildcard lib/*/),$(call files,$(folder:lib/%/=tests/unit/%),%.c))) $(LIBRARY)
$(UNIT) $(UNIT)-library $(STANDIN):
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

$(FUZZERS): $(BUILD)/%: $(BUILD)/obj/%.o $(COMMAND_OBJECTS) $(LIBRARY)
	@mkdir -p $(@D) $@.corpus
	$(CC) $(CFLAGS) -fsanitize=fuzzer $^ $(LIBS) -o $@

testable:
	@$(MAKE) -s $(JOBS) all $(UNIT) $(STANDIN)

# T reaches the tests through the environment, so that no shell reads it.
export T

check: testable ## run the unit and golden tests; T=NAME selects some
	@scripts/run-tests.sh $(BUILD) unit golden

check-library: $(filter $(BUILD)/libexec/%,$(PROGRAMS)) $(UNIT)-library ## build and test lib/ and the wrappers alone
	@$(UNIT)-library "$$T"

golden-update: testable ## rewrite what the golden cases expect
	@tests/golden/run.sh --update $(BUILD) $(STANDIN) "$$T"

# Debian's, Spack's and RPM's tools call `make test` unasked, where nothing may be installed or downloaded.
ifneq ($(DEB_BUILD_ARCH)$(DH_INTERNAL_BUILDFLAGS)$(SPACK_SHORT_SPEC)$(RPM_PACKAGE_NAME),)
test: check
	@echo "This is a package's build, so the end-to-end tests, which install Bazel, were left out."
else
test: ## run those, again with sanitizers, and the end-to-end tests; T=NAME selects some
	scripts/setup.sh test
	@$(MAKE) -s testable
	@$(MAKE) -s stage
	$(if $(T),,$(MAKE) unit)
	@scripts/run-tests.sh $(BUILD) unit golden e2e
endif

test-real: ## run the slow tests, build real projects, and run conda, EasyBuild and Nix; T=NAME selects some
	scripts/setup.sh test real
	@$(MAKE) -s $(JOBS) stage
	@scripts/run-tests.sh $(BUILD) slow real

test-registry: ## test repositories and bundles on Bazel 6 to 9 with the real registry; T=NAME selects some
	scripts/setup.sh test registry
	@$(MAKE) -s $(JOBS) stage
	@scripts/run-tests.sh $(BUILD) registry

# The unit tests and the fuzz targets share one build with ASan and UBSan.
SANITIZED = $(MAKE) -s $(JOBS) CC=clang BUILD=$(BUILD)/sanitized \
	CFLAGS='-O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all -DBLOCK_FOR_EACH'
SECONDS = 600

run-unit: $(UNIT) $(FUZZERS)
	$(UNIT) "$$T"
	for fuzzer in $(FUZZERS); do \
		$$fuzzer tests/fuzz/corpus/$${fuzzer##*/}/* 2>$$fuzzer.log || { cat $$fuzzer.log; exit 1; }; \
	done

run-fuzz: $(FUZZERS:=.run)
%.run: %
	$< -max_total_time=$(SECONDS) -verbosity=0 -print_final_stats=1 -artifact_prefix=$<- \
		$<.corpus tests/fuzz/corpus/$(<F)

unit: ## run the unit tests and the fuzz targets' saved inputs, with sanitizers
fuzz: ## fuzz each parser for SECONDS
unit fuzz:
	scripts/setup.sh test
	+$(SANITIZED) run-$@

bench: ## measure speed and memory
	scripts/setup.sh bench
	$(MAKE) stage
	scripts/run-e2e.sh -n0 -q -s -k "$$T" tests/bench/bench_*.py

lint: ## run the linters, and check the edges between folders
	scripts/setup.sh lint
	for compiler in gcc clang; do \
		$(MAKE) -s $(JOBS) all CC=$$compiler BUILD=$(BUILD)/strict-$$compiler CFLAGS='-O2 -Werror' || exit; \
	done
	scripts/lint.sh

format: ## fix the formatting of C, Starlark and Python
	scripts/setup.sh lint
	scripts/lint.sh --fix

demo: ## show three builds that go wrong under stock Bazel, and right under crosstie
	@scripts/setup.sh demo
	@$(MAKE) -s $(JOBS) stage
	@scripts/demo.sh

dist: ## make a source archive of HEAD, and packages that name it by its hash; URL=FOLDER is where it will be
	scripts/dist.sh $(BUILD) $(VERSION)

wheel: ## make a wheel that needs no library of the machine
	scripts/setup.sh wheel
	scripts/wheel.sh $(BUILD)

clean: ## remove all that was built
	rm -rf $(BUILD)

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-14s %s\n", $$1, $$2 }' Makefile

.PHONY: all install stage testable check check-library golden-update test test-real test-registry run-unit run-fuzz \
	unit fuzz bench lint format demo dist wheel clean help
-include $(call files,$(BUILD)/obj,%.d)
