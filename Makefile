# Every path is relative, so the checkout's own path may hold spaces or quotes.
export PYTHON ?= python3
RUN := .venv/bin/python

.PHONY: help demo test contract lint bench tables names vsix picture user-tools developer-tools
.NOTPARALLEL:

help:
	@echo "make demo   run the example village, then play a match and write build/report.html"
	@echo "make test   lint, then run every test"
	@echo "make contract RELEASE=27   fetch that release of 0 A.D., and test the world's contract in it"
	@echo "make lint   ruff, mypy, the import rules and botalk fmt --check"
	@echo "make bench  measure the runtime, beside hand-written Python and python-agentspeak"
	@echo "make tables rewrite the manual's tables of commands and fields from prolog/tables/"
	@echo "make names  add the names of the installed 0 A.D. to the checker's table"
	@echo "make vsix   package the VS Code extension as build/botalk.vsix"
	@echo "make picture take the manual's pictures of VS Code, a hosted world and 0 A.D. again"

demo: user-tools
	$(RUN) -m botalk compile examples/village/foreman.bt examples/village/builder.bt examples/village/lookout.bt -o build/village/
	$(RUN) -m botalk run build/village/foreman.py build/village/builder.py:3 build/village/lookout.py
	$(RUN) -m botalk play examples/starter --against baseline --minutes 8 --quiet --report build/report.html

test: lint
	$(RUN) -m pytest -n auto

# The tests of the real game carry the mark xdist_group.
RELEASE ?= 28
contract: developer-tools
	@sh scripts/get_0ad.sh $(RELEASE)
	BOTALK_0AD=$(RELEASE) $(RUN) -m pytest -n auto --dist=loadfile -m xdist_group \
		tests/worlds/test_contract_*.py tests/worlds/test_zeroad_engine.py

lint: developer-tools
	$(RUN) scripts/lint.py

# python-agentspeak is under the GPL, so it is installed here alone, and is no dependency of Botalk.
BENCH := build/bench-venv/bin/python
bench:
	@sh scripts/ensure_installed.sh swipl
	"$(PYTHON)" -m venv build/bench-venv
	$(BENCH) -m pip install --quiet --disable-pip-version-check --editable . agentspeak==0.2.2
	@status=0; for name in throughput subgoals closure scaling memory planning; do $(BENCH) benchmarks/$$name.py || status=1; done; exit $$status

tables:
	swipl -f none scripts/commands_page.pl

names: user-tools
	$(RUN) scripts/game_names.py

vsix:
	@sh scripts/ensure_installed.sh node npm
	mkdir -p build
	cd editors/vscode && npm ci --ignore-scripts && npm run package -- --out ../../build/botalk.vsix

picture: developer-tools
	@sh scripts/ensure_installed.sh node npm chromium code-server Xvfb xdotool
	BOTALK_TESTS_PICTURE=docs/vscode.png $(RUN) -m pytest tests/editors/test_vscode_window.py -k misspelt
	BOTALK_TESTS_PICTURE=docs/debugger.png $(RUN) -m pytest tests/editors/test_vscode_debugger.py -k belief
	BOTALK_TESTS_PICTURE=docs/hosting.png $(RUN) -m pytest tests/hosting/test_manual.py -k page
	PYTHONPATH=tests $(RUN) -m worlds.picture docs/0ad.jpg

user-tools:
	@sh scripts/ensure_installed.sh swipl
	@sh scripts/make_venv.sh

developer-tools:
	@sh scripts/ensure_installed.sh swipl
	@sh scripts/make_venv.sh dev
