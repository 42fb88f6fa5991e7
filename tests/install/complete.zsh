# Usage: zsh complete.zsh FOLDER TEXT  Types TEXT and a tab into a shell that takes its completion
# from FOLDER, and prints the line that results.
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -u -D"
zpty -w shell 'show() { print "\n<$BUFFER>"; exit }; zle -N show; bindkey "^X" show; print READY$?'
zpty -r shell line '*READY0*'
zpty -w -n shell "$2"$'\t\C-x'
zpty -r shell line '*<knight*>*'
print -r -- $line
