read -r word
[ "$word" = two ] && [ -e "$OUTAGE" ] && kill -9 $$
echo "said $word"
