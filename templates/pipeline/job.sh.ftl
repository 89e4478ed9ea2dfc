#!/bin/bash
# [=origin]
# Data Pipeline runs this as: job.sh JOB SCHEDULED_TIME FOLDER_OF_THE_RUN
# It runs the job's Athena statements, and leaves its Redshift script in the folder with the days
# filled in. It needs Bash 4, GNU date and the AWS CLI.
set -euo pipefail

export AWS_DEFAULT_REGION=[=region] AWS_CLI_FILE_ENCODING=UTF-8 LANG=en_US.UTF-8 TZ=UTC
workgroup=[=workgroup]
results=[=results]
scripts=[=scripts]
state=[=state]
<#noparse>
job=$1
scheduled=$(date -d "${2/T/ }" +%s)
run_folder=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "$file${from:+ for $from to $to}: $*" >&2
  exit 1
}

# Repeats a call that is safe to repeat.
persist() {
  local pause
  for pause in 5 20 60; do
    "$@" && return
    sleep "$pause"
  done
  "$@"
}

# The first day of the unit that is $2 units after that of the day $1.
unit_start() {
  case $unit in
    day) date -d "$1 $2 days" +%F ;;
    month) date -d "${1:0:7}-01 $2 months" +%F ;;
    year) date -d "${1:0:4}-01-01 $2 years" +%F ;;
  esac
}

day_before() {
  date -d "$1 1 day ago" +%F
}

ask_athena() {
  local id status pause=1
  id=$(persist aws athena start-query-execution --query-string "file://$work/filled" \
    --work-group "$workgroup" --result-configuration "$results" \
    --query-execution-context "$context" \
    --client-request-token "$(cat /proc/sys/kernel/random/uuid)" \
    --query QueryExecutionId --output text)
  while sleep "$pause"; do
    status=$(persist aws athena get-query-execution --query-execution-id "$id" \
      --query 'QueryExecution.Status.[State, StateChangeReason]' --output text)
    case $status in
      SUCCEEDED*) return ;;
      FAILED* | CANCELLED*) fail "$status" ;;
    esac
    pause=$((pause < 30 ? pause * 2 : pause))
  done
}

hand_over() {
  persist aws s3 cp --only-show-errors "$work/filled" "$run_folder$file"
}

# run ACTION FILE SETTING=VALUE...: fills in each batch of days, and calls the action for it.
run() {
  local action=$1 file=$2 window='' first='' last='' size='' unit=day bookmark=''
  local context='' from='' to='' marked
  shift 2
  local "$@"
  persist aws s3 cp --only-show-errors "$scripts$file" "$work/script"
  if [[ -z $window$first ]]; then
    cp "$work/script" "$work/filled"
    "$action"
    return
  fi
  from=$(unit_start "${first:-$(date -d "@$((scheduled - window))" +%F)}" 0)
  last=$(day_before "$(unit_start "${last:-$(date -d "@$scheduled" +%F)}" 1)")
  if [[ -n $bookmark ]] && marked=$(aws s3 cp "$state$bookmark" - 2>/dev/null); then
    from=${marked//[^0-9-]/}
    [[ $from < $last ]] || from=$last
  fi
  while [[ ! $from > $last ]]; do
    to=$last
    [[ -z $size ]] || to=$(day_before "$(unit_start "$from" "$size")")
    [[ $to < $last ]] || to=$last
    sed -e "s/{{from}}/$from/g; s/{{to}}/$to/g; s/{{yyyy}}/${from:0:4}/g" \
      -e "s/{{MM}}/${from:5:2}/g; s/{{dd}}/${from:8:2}/g" \
      -e "s/{{M}}/$((10#${from:5:2}))/g; s/{{d}}/$((10#${from:8:2}))/g" \
      "$work/script" >"$work/filled"
    "$action"
    if [[ -n $bookmark ]]; then
      echo "{\"day\": \"$to\"}" >"$work/bookmark"
      persist aws s3 cp --only-show-errors "$work/bookmark" "$state$bookmark"
    fi
    from=$(date -d "$to 1 day" +%F)
  done
}
</#noparse>

case $job in
<#list jobs as job>
  '[=job.name]')
<#list job.tasks as task>
    [=task]
</#list>
    ;;
</#list>
  *)
    echo "There is no job $job. Run apply.sh, which uploads the current script." >&2
    exit 1
    ;;
esac
