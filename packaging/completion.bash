# shellcheck shell=bash
# Bash completion for fabric-snmpd(8).

_fabric_snmpd() {
    local current=$2 previous=$3
    local words='--agentx-socket --run-dir --nicctl --ports-interval --nic-interval --qp-interval --qp-rows
        --exclude --include-vfs --expect-rate --opa-stat-root --no-if-mib --clear-full-counters --help --version'

    case $previous in
    --agentx-socket | --nicctl | --run-dir)
        compopt -o default
        return
        ;;
    --*-interval | --exclude | --expect-rate | --opa-stat-root | -[cuAXnetr]) return ;;
    --qp-rows) words='all' ;;
    -v) words='2c 3' ;;
    -l) words='noAuthNoPriv authNoPriv authPriv' ;;
    -a) words='MD5 SHA SHA-224 SHA-256 SHA-384 SHA-512' ;;
    -x) words='DES AES AES-192 AES-256' ;;
    *)
        case $COMP_CWORD,${COMP_WORDS[1]} in
        1,*) words+=' status doctor' ;;
        *,status) words+=' --json' ;;
        *,doctor) words+=' -v -c -u -l -a -A -x -X -n -e -t -r' ;;
        esac
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -F _fabric_snmpd fabric-snmpd
