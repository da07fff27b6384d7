# Prints the files that are its arguments, with each include replaced by its text: once, if it has a
# guard. Files named in `known` count as printed already. Each function that a private header
# declares gets MTB_PRIVATE, and its definition then has the same linkage.

function put(path,    line, words, status) {
    if (path in known_files)
        return
    printf "/* ==== %s ==== */\n\n", path
    while ((status = getline line <path) > 0) {
        if (line ~ /^#pragma once$|^#ifndef MTB[A-Z_]*_H$/)
            known_files[path] = 1
        if (line ~ /^#include "/) {
            split(line, words, "\"")
            put(words[2])
        } else if (path in known_files && path !~ /(mtb|types)\.h$/ && declares_function(line)) {
            print "MTB_PRIVATE " line
        } else if (line !~ /^#pragma (once|omp )/) { # OpenMP would need a flag
            print line
        }
    }
    if (status < 0) {
        print "cannot read " path >"/dev/stderr"
        exit 1
    }
    close(path)
    print ""
}

function declares_function(line) {
    return line ~ /^[a-z_][^(]*\(/ && line !~ /^(static|typedef|_Static_assert)/
}

BEGIN {
    for (i = split(known, names); i > 0; i--)
        known_files[names[i]] = 1
    for (i = 1; i < ARGC; i++)
        put(ARGV[i])
}
