#!/usr/bin/env bash
# Generates 3x4 over TCP on two test hosts, which are network namespaces on this machine, and
# compares it with mtb-gen's. It needs root and iproute2, so it is run by hand: hosts.sh BUILD
set -euo pipefail

build=$(cd "$1" && pwd)
work=$(mktemp -d)
prefix=mtb$$-
trap 'ip netns del "${prefix}1"; ip netns del "${prefix}2"; rm -rf "$work"' EXIT

ip netns add "${prefix}1"
ip netns add "${prefix}2"
ip link add wire netns "${prefix}1" type veth peer wire netns "${prefix}2"
for host in 1 2; do
    ip -n "$prefix$host" address add "10.77.0.$host/24" dev wire
    ip -n "$prefix$host" link set wire up
    ip -n "$prefix$host" link set lo up
done

# Stands in for ssh: on-host ADDRESS COMMAND...
cat >"$work/on-host" <<SCRIPT
#!/bin/sh
host=\${1##*.}
shift
exec ip netns exec "$prefix\$host" unshare --uts sh -c "hostname host\$host; \$*"
SCRIPT
chmod +x "$work/on-host"

"$work/on-host" 1 timeout 600 mpirun --allow-run-as-root --bind-to none \
    --host 10.77.0.1:2,10.77.0.2:2 --mca plm_rsh_agent "$work/on-host" --mca pml ob1 --mca btl tcp,self \
    --mca mpi_yield_when_idle 1 "$build/mtb-gen-mpi" matrix 3x4 -o "$work/ranks" --level 1 --threads 1 --json
"$build/mtb-gen" matrix 3x4 -o "$work/one" --level 1 --quiet
diff -r "$work/one" "$work/ranks"
echo "The same bytes. The link between the hosts carried:"
ip -n "${prefix}2" -stats link show wire | tail -n 4
