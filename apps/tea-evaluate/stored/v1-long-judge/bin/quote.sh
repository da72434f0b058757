#!/bin/sh
total=$(tr -cd 0-9)
if [ -z "$total" ]; then echo '{"status":"refused","message":"Give a number."}'
elif [ "$total" -ge 50 ]; then echo '{"status":"quoted","fee":0,"message":"Shipping is free."}'
else echo '{"status":"quoted","fee":5,"message":"Shipping costs $5."}'; fi
