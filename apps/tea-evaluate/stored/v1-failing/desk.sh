read -r word
case $word in
  crash) echo broken >&2; exit 3 ;;
  key) echo "said key $DESK_TOKEN" ;;
  wrong) echo nothing ;;
  *) echo "said $word" ;; # polite
esac
