# Installing. The Makefile includes this; docs/install.md describes it.

.PHONY: install uninstall

PREFIX ?= /usr/local
# zsh leaves the ~ of PREFIX=~/.local as it is.
prefix ?= $(PREFIX:~/%=$(HOME)/%)
bindir ?= $(prefix)/bin
datadir ?= $(prefix)/share
mandir ?= $(datadir)/man
bashdir ?= $(datadir)/bash-completion/completions
zshdir ?= $(datadir)/zsh/site-functions
fishdir ?= $(datadir)/fish/vendor_completions.d
pkgdatadir ?= $(datadir)/$(PROGRAM)

INSTALL ?= install

# kubectl looks for these: to run `kubectl inspect-gpushare`, and to complete either spelling.
LINKS := kubectl-inspect_gpushare kubectl_complete-inspect-gpushare kubectl_complete-inspect_gpushare

MONITORING := alerts.yaml dashboard.json

# Not `install -d`, which would reset the mode of a folder that is there already.
install: $(BINARY) ## install under PREFIX (/usr/local), or staged under DESTDIR
	umask 022 && mkdir -p "$(DESTDIR)$(bindir)" "$(DESTDIR)$(mandir)/man1" \
	  "$(DESTDIR)$(bashdir)" "$(DESTDIR)$(zshdir)" "$(DESTDIR)$(fishdir)" "$(DESTDIR)$(pkgdatadir)"
	$(INSTALL) -m 755 $(BINARY) "$(DESTDIR)$(bindir)/$(PROGRAM)"
	for link in $(LINKS); do ln -sf $(PROGRAM) "$(DESTDIR)$(bindir)/$$link" || exit; done
	$(INSTALL) -m 644 man/$(PROGRAM).1 "$(DESTDIR)$(mandir)/man1/$(PROGRAM).1"
	$(INSTALL) -m 644 completions/$(PROGRAM).bash "$(DESTDIR)$(bashdir)/$(PROGRAM)"
	$(INSTALL) -m 644 completions/_$(PROGRAM) "$(DESTDIR)$(zshdir)/_$(PROGRAM)"
	$(INSTALL) -m 644 completions/$(PROGRAM).fish "$(DESTDIR)$(fishdir)/$(PROGRAM).fish"
	$(INSTALL) -m 644 $(addprefix packaging/,$(MONITORING)) "$(DESTDIR)$(pkgdatadir)"

uninstall: ## remove what install put there
	rm -f $(foreach name,$(PROGRAM) $(LINKS),"$(DESTDIR)$(bindir)/$(name)") \
	  "$(DESTDIR)$(mandir)/man1/$(PROGRAM).1" "$(DESTDIR)$(bashdir)/$(PROGRAM)" \
	  "$(DESTDIR)$(zshdir)/_$(PROGRAM)" "$(DESTDIR)$(fishdir)/$(PROGRAM).fish" \
	  $(foreach name,$(MONITORING),"$(DESTDIR)$(pkgdatadir)/$(name)")
