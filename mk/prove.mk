# `make -j2 prove BOARD=RxC [MARGIN=N]` has proof/checker.c prove the empty board's margin from mtb's
# strategies. Run again, it goes on from the parts that are done.

.PHONY: prove prove-parts

FIRST_PLIES ?= 5
SECOND_PLIES ?= 4
PROOF_PARTS ?= $(if $(filter 2x7 7x2 2x8 8x2 3x5 5x3 4x4,$(BOARD)),64,4)

# None of the project's flags or headers: the checker stands alone.
$(BUILD)/checker: proof/checker.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(call say,CC,$@) $(CC) -std=c11 $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $<

test-cli: $(BUILD)/checker

ifneq ($(filter prove prove-parts,$(MAKECMDGOALS)),)
PROOF_SIDES = 1 2 3 4 5 6 7 8
ifneq ($(words $(BOARD)) $(filter $(foreach rows,$(PROOF_SIDES),$(addprefix $(rows)x,$(PROOF_SIDES))),$(BOARD)),1 $(BOARD))
$(error name a board, as in: make prove BOARD=3x3 [MARGIN=40])
endif

PROOF = $(BUILD)/proof/$(BOARD)
STRATEGIES = $(PROOF)/first-$(FIRST_PLIES).tsv $(PROOF)/second-$(SECOND_PLIES).tsv

# The stamps' folder is named for all that a part depends on.
PROOF_KEY = { echo '$(BOARD) $(PROOF_PARTS)' "$$margin"; \
	for file in $(BUILD)/checker $(STRATEGIES); do sha256sum <$$file; done; } | sha256sum | cut -c-32

prove: $(BUILD)/mtb $(BUILD)/checker $(STRATEGIES)
	$(Q)margin=$(if $(MARGIN),'$(MARGIN)',$$($(BUILD)/mtb score $(BOARD) --time-limit 0)) && \
		$(MAKE) --no-print-directory prove-parts MARGIN="$$margin" STAMPS=$(PROOF)/$$($(PROOF_KEY))

$(PROOF)/%.tsv: $(BUILD)/mtb
	@mkdir -p $(@D)
	$(call say,PLAN,$@) $< strategy $(BOARD) --side $(subst -, --plies ,$*) --time-limit 0 >$@.new
	$(Q)mv $@.new $@

ifdef STAMPS
PROOF_STAMPS := $(addprefix $(STAMPS)/,$(shell seq 1 '$(PROOF_PARTS)'))

prove-parts: $(or $(PROOF_STAMPS),$(error PROOF_PARTS must be 1 or more))
	@echo 'Proved: the margin of $(BOARD) is $(MARGIN).'

$(PROOF_STAMPS): $(STAMPS)/%:
	@mkdir -p $(@D)
	$(Q)$(BUILD)/checker $(BOARD) '$(MARGIN)' $(STRATEGIES) $*/$(PROOF_PARTS)
	$(Q)margin='$(MARGIN)'; [ "$$($(PROOF_KEY))" = $(notdir $(STAMPS)) ] || \
		{ echo 'The checker or a strategy changed during the proof: run it again.' >&2; exit 1; }
	$(Q)touch $@
endif
endif
