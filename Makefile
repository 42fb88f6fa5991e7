# A thin front for CMake. Each target first installs what it needs (see tools/setup.sh).

BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
PORT ?= 8000
MAKEFLAGS += --no-print-directory

.PHONY: all run test bench bench-long web serve test-web pictures install package clean everything

all:
	@tools/setup.sh build
	@cmake -S . -B $(BUILD) --log-level=WARNING $(CMAKE_FLAGS)
	@cmake --build $(BUILD) -j $(JOBS) --target product

run: all
	$(BUILD)/knight tour 8 --closed
	$(BUILD)/knight route 8 --start a1 --end h8

everything:
	@tools/setup.sh build test
	@cmake -S . -B $(BUILD) --log-level=WARNING -DKNIGHT_TESTS=ON $(CMAKE_FLAGS)
	@cmake --build $(BUILD) -j $(JOBS)

test: everything
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure --no-tests=error

bench: everything
	@python3 -B bench/run.py --build $(BUILD) $(SUITES)

bench-long: everything
	@python3 -B bench/run.py --build $(BUILD) $(patsubst bench/suite_%.py,%,$(wildcard bench/suite_long*.py))

web:
	@tools/setup.sh web
	@cmake -S web -B $(BUILD)/wasm --log-level=WARNING -DSITE=$(abspath $(BUILD))/web
	@cmake --build $(BUILD)/wasm -j $(JOBS)

serve: web
	python3 -m http.server $(PORT) --bind 127.0.0.1 --directory $(BUILD)/web

test-web: web
	@tools/setup.sh browser
	cd web && npm ci --no-audit --no-fund && SITE=$(abspath $(BUILD))/web npm test

pictures: all
	tools/pictures.sh $(BUILD)/knight docs/pictures

install: all
	cmake --install $(BUILD) $(if $(PREFIX),--prefix $(PREFIX))

package: all
	@tools/setup.sh package
	cd $(BUILD) && cpack

clean:
	rm -rf $(BUILD)
