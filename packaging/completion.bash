# shellcheck shell=bash
# Bash completion for fabric-snmpd(8). The commands, the flags and their values' names come from --help.

_fabric_snmpd() {
    local current=$2 previous=$3 line words='' value=''
    local command_line='^(Usage:| {6}) fabric-snmpd ([a-z]+) (.*)'
    local flag_line='^  (--[a-z-]+) ([^ ]*) +(with ([a-z, ]+):)?'

    while IFS= read -r line; do
        if [[ $line =~ $command_line ]]; then
            [ "$COMP_CWORD" != 1 ] || words+=" ${BASH_REMATCH[2]}"
            [[ ${BASH_REMATCH[2]} != "${COMP_WORDS[1]}" || ${BASH_REMATCH[3]} != *SNMP_FLAG* ]] ||
                words+=' -v -c -u -l -a -A -x -X -n -e -t -r'
        elif [[ $line =~ $flag_line ]]; then
            [ "${BASH_REMATCH[1]}" != "$previous" ] || value=${BASH_REMATCH[2]}
            [[ -n ${BASH_REMATCH[4]} && ", ${BASH_REMATCH[4]}," != *", ${COMP_WORDS[1]},"* ]] ||
                words+=" ${BASH_REMATCH[1]}"
        fi
    done < <("$1" --help 2>/dev/null)

    case ${value:-$previous} in
    ADDRESS | DIR | FILE | PATH)
        compopt -o default
        return
        ;;
    N'|'*) words=${value#*|} ;;
    *'|'*) words=${value//|/ } ;;
    -v) words='2c 3' ;;
    -l) words='noAuthNoPriv authNoPriv authPriv' ;;
    -a) words='MD5 SHA SHA-224 SHA-256 SHA-384 SHA-512' ;;
    -x) words='DES AES AES-192 AES-256' ;;
    "$value" | -[cuAXnetr]) return ;;
    esac
    [[ ${COMP_WORDS[1]} != capture || $COMP_CWORD = 1 || $current = -* ]] || compopt -o default
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -F _fabric_snmpd fabric-snmpd
