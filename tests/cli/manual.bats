# The manual: its examples print what it shows, and its links lead somewhere.
load ../support/shell

# Prints how many of a page's examples ran. They may name the build and the proofs.
follow() (
    cd "$(mktemp -d "$PWD/page.XXXXXX")" || return
    ln -s "${MTB_BUILD:-$TOP/build}" build && ln -s "$TOP/proof" proof
    python3 "$TOP/tests/support/transcript.py" "$1"
)

@test "the guide can be followed from start to end" {
    same "$(follow "$TOP/docs/guide.md")" "$(grep -c '^\$ ' "$TOP/docs/guide.md")"
}

@test "every example on the other pages prints what the page shows" {
    for page in "$TOP/README.md" "$TOP"/docs/*.md; do
        [[ $page != */guide.md ]] || continue
        same "$(follow "$page")" "$(grep -c '^ *\$ ' "$page" || true)"
    done
}

@test "an example that is out of date is caught" {
    sed 's/wins by 71/wins by 72/' "$TOP/docs/guide.md" >guide.md
    fails 1 "but that prints" follow "$PWD/guide.md"
}

# The anchors that GitHub gives to the headings of a page.
anchors() {
    sed -n 's/^##* //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

@test "every link leads to a file, and to a heading in it" {
    for page in "$TOP"/{CHANGELOG,README,SPEC,tables/README}.md "$TOP"/docs/*.md; do
        while IFS='#' read -r file anchor; do
            echo "$page links to $file#$anchor"
            target=$(dirname "$page")/${file:-$(basename "$page")}
            [ -e "$target" ]
            [ -z "$anchor" ] || grep -qx -- "$anchor" <(anchors "$target")
        done < <(grep -o ']([^):]*)' "$page" | tr -d ']()')
    done
}
