# shellcheck shell=bash
# Bash completion for fabric-snmpd(8). The commands, the flags and their values' names come from --help.

# Anyone on the fabric can choose a name. So a name never passes through compgen or eval, and is offered quoted.
_fabric_snmpd_names() {
    local program=$1 typed=${COMP_WORDS[COMP_CWORD]} flags=() name i
    for ((i = 2; i < COMP_CWORD - 1; i++)); do
        [ "${COMP_WORDS[i]}" = --run-dir ] || continue
        [ "${COMP_WORDS[i + 1]}" != = ] || ((++i))
        flags=(--run-dir "${COMP_WORDS[i + 1]}")
    done
    while IFS= read -r name; do
        if [[ $typed != [\"\']* ]]; then
            printf -v name %q "$name"
            name=${name//:/\\:} name=${name//=/\\=}
            COMPREPLY+=("${name//@/\\@}")
        elif [[ $name != *[\"\'\\\$\`!]* ]]; then
            COMPREPLY+=("$name")
        fi
    done < <("$program" "${COMP_WORDS[1]}" "${flags[@]}" --names -- "${typed//[\"\'\\]/}" 2>/dev/null)
}

_fabric_snmpd() {
    local current=$2 previous=$3 line word words='' value='' command=()
    local command_line='^  ([a-z]+)( |$)' flag_line='^  (--[a-z-]+)( ([^ ]+))?'

    COMPREPLY=()
    # Bash splits --flag=value into three words.
    [ "$previous" != = ] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $COMP_CWORD = 1 || ${COMP_WORDS[1]} = -* ]] || command=("${COMP_WORDS[1]}")
    while IFS= read -r line; do
        if [[ $line = Usage:*SNMP_FLAG* ]]; then
            words+=' -v -c -u -l -a -A -x -X -n -e -t -r'
        elif [[ $COMP_CWORD = 1 && $line =~ $command_line ]]; then
            words+=" ${BASH_REMATCH[1]}"
        elif [[ $line =~ $flag_line ]]; then
            [ "${BASH_REMATCH[1]}" != "$previous" ] || value=${BASH_REMATCH[3]}
            words+=" ${BASH_REMATCH[1]}"
        fi
    done < <("$1" "${command[@]}" --help 2>/dev/null)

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
    *)
        if [[ $current != -* && "$words " = *' --names '* ]]; then
            _fabric_snmpd_names "$1"
            return
        elif [[ $current != -* && ${command[*]} = capture ]]; then
            compopt -o default
            return
        fi
        ;;
    esac
    for word in $words; do
        [[ $word != "$current"* ]] || COMPREPLY+=("$word")
    done
}

complete -F _fabric_snmpd fabric-snmpd
