# The Python package (docs/python.md). Nothing else needs Python's build tools.

.PHONY: wheel sdist test-python lint-python

# The system's own, for which deps-python installs its packages.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
PYTHON_INCLUDE = -I$(shell $(PYTHON) -c 'import sysconfig; print(sysconfig.get_path("include"))')
WHEEL_SOURCES = $(wildcard $(addprefix query/python/,*.md *.py *.toml mtb/*.* native/*) tables/*.mtb tables/*/*.mtb)

wheel: $(BUILD)/python/wheel.log
	@ls $(BUILD)/python/*.whl

$(BUILD)/python/wheel.log: $(WHEEL_SOURCES) $(TWO_FILES)/mtb.c | $(AFTER_DEPS)
	@rm -f $(@D)/*.whl && mkdir -p $(@D)
	$(call say,WHL,$(@D)) $(PYTHON) -m build --wheel --no-isolation --outdir $(@D) query/python >$@

sdist: $(BUILD)/python/sdist.log
	@ls $(BUILD)/python/*.tar.gz

$(BUILD)/python/sdist.log: $(WHEEL_SOURCES) $(TWO_FILES)/mtb.c | $(AFTER_DEPS)
	@rm -f $(@D)/*.tar.gz && mkdir -p $(@D)
	$(call say,TAR,$(@D)) $(PYTHON) -m build --sdist --no-isolation --outdir $(@D) query/python >$@

$(BUILD)/python/venv: $(BUILD)/python/wheel.log
	$(PYTHON) -m venv --clear --system-site-packages $@
	$@/bin/pip install --quiet --no-index $(BUILD)/python/*.whl

test-python: $(BUILD)/python/venv $(BUILD)/python/sdist.log $(BUILD)/mtb $(BUILD)/mtb-gen
	MTB_BUILD=$(abspath $(BUILD)) $(BUILD)/python/venv/bin/python -B -m unittest discover -s tests/python

lint-python: $(TWO_FILES)/mtb.c
	$(CC) -fsyntax-only -Werror $(WARNINGS) $(PYTHON_INCLUDE:-I%=-isystem %) -I$(TWO_FILES) query/python/native/*.c
	$(PYTHON) -m flake8 --max-line-length 100 --filename '*.py,*.pyi' query/python tests docs proof
	cd query/python && $(PYTHON) -m mypy mtb setup.py ../../docs/examples/book.py ../../proof/card.py
