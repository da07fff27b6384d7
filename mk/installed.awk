# Writes installed.h. The arguments are make's own folder, and those of the programs, the tables and the
# libraries. The last is there only so that the header changes when it does.

# Splits a path into the names of its folders, from the root down, and returns how many there are.
function steps(path, names,    parts, count, depth, i) {
    count = split(path ~ /^\// ? path : ARGV[1] "/" path, parts, "/")
    depth = 0
    for (i = 1; i <= count; i++) {
        if (parts[i] == "..")
            depth -= depth > 0
        else if (parts[i] != "" && parts[i] != ".")
            names[++depth] = parts[i]
    }
    return depth
}

BEGIN {
    programs = steps(ARGV[2], from)
    tables = steps(ARGV[3], to)
    shared = 0
    while (shared < programs && shared < tables && from[shared + 1] == to[shared + 1])
        shared++
    for (i = shared; i < programs; i++)
        relative = relative "../"
    for (i = 1; i <= tables; i++) {
        full = full "/" to[i]
        if (i > shared)
            relative = relative to[i] (i < tables ? "/" : "")
    }
    printf "#define TABLES_IN_FULL \"%s\"\n#define TABLES_FROM_PROGRAM \"%s\"\n", full, relative
    printf "// The libraries go in %s.\n", ARGV[4]
}
