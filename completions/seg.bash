_seg() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]} words=""
    local command=segment
    [[ " segment " == *" ${COMP_WORDS[1]} "* ]] && command=${COMP_WORDS[1]}
    case "$command $before" in
        "segment -u"|"segment --unit") words="provision" ;;
        "segment --section") words="body justification annex" ;;
        "segment -f"|"segment --format") words="lines jsonl" ;;
        "segment --pooling") words="sum max gaussian asymmetric-max" ;;
        "segment "*) [[ $word == -* ]] && words="-u --unit --threshold --remove-noise --max-noise-length --section --justification-pattern --encoding -f --format -o --output -0 --null --labels --logits -m --model --window --shift --pooling --batch-size -j --jobs -h --help" ;;
    esac
    COMPREPLY=($(compgen -W "$words" -- "$word"))
    if ((COMP_CWORD == 1)); then
        mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -f -W "segment --version" -- "$word")
    fi
}
complete -o default -o filenames -F _seg seg
