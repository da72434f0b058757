read -r item
case "$item" in
  lamp) echo '{"reply": "The lamp ships on Monday", "days": 2, "tags": ["home"]}' ;;
  sofa) echo '{"reply": "The sofa ships in May", "days": 40, "tags": ["home", "bulky"]}' ;;
  *) echo '{"reply": "The '"$item"' ships today", "days": 0, "tags": ["small"]}' ;;
esac
