# `make -j2 prove BOARD=RxC [MARGIN=N]` has proof/checker.c prove the empty board's margin from mtb's
# strategies. Run again, it goes on from the parts that are done.

.PHONY: prove

FIRST_PLIES ?= 5
SECOND_PLIES ?= 4
PROOF_PARTS ?= $(if $(filter 2x7 7x2 2x8 8x2 3x5 5x3 4x4,$(BOARD)),64,4)

# None of the project's flags or headers: the checker stands alone.
$(BUILD)/checker: proof/checker.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(call say,CC,$@) $(CC) -std=c11 $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $<

ifneq ($(filter prove,$(MAKECMDGOALS)),)
PROOF_SIDES = 1 2 3 4 5 6 7 8
ifneq ($(words $(BOARD)) $(filter $(foreach rows,$(PROOF_SIDES),$(addprefix $(rows)x,$(PROOF_SIDES))),$(BOARD)),1 $(BOARD))
$(error name a board, as in: make prove BOARD=3x3 [MARGIN=40])
endif

PROOF = $(BUILD)/proof/$(BOARD)
FIRST_STRATEGY = $(PROOF)/first-$(FIRST_PLIES).tsv
SECOND_STRATEGY = $(PROOF)/second-$(SECOND_PLIES).tsv
PROVE = BUILD='$(BUILD)' BOARD=$(BOARD) MARGIN='$(MARGIN)' PARTS='$(PROOF_PARTS)' \
	FIRST='$(FIRST_STRATEGY)' SECOND='$(SECOND_STRATEGY)' sh mk/prove.sh

$(PROOF)/%.tsv: $(BUILD)/mtb
	@mkdir -p $(@D)
	$(call say,PLAN,$@) $< strategy $(BOARD) --side $(subst -, --plies ,$*) --time-limit 0 >$@.new && mv $@.new $@

# make only runs the parts side by side. Which of them are done is for the script to say.
PROOF_STEPS := $(addprefix prove-part-,$(shell seq '$(PROOF_PARTS)'))
.PHONY: $(PROOF_STEPS)

$(PROOF_STEPS): prove-part-%: $(BUILD)/mtb $(BUILD)/checker $(FIRST_STRATEGY) $(SECOND_STRATEGY)
	$(Q)$(PROVE) part $*

prove: $(PROOF_STEPS)
	$(Q)$(PROVE) verdict
endif
