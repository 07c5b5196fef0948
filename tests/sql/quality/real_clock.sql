create table ticking (a int) data_metric_schedule = '1 SECOND'
  with data metric function (snowflake.core.row_count on () expectation filled (value > 0));
create table triggered (a int) data_metric_schedule = 'TRIGGER_ON_CHANGES'
  with data metric function (snowflake.core.row_count on () expectation filled (value > 0));
insert into triggered values (1);
execute immediate $$
  begin
    for attempt in 1 to 100 do
      call system$wait(1100, 'milliseconds');
      if ((select count(distinct table_name) from snowflake.local.data_quality_monitoring_results) = 2) then
        break;
      end if;
    end for;
  end
  $$;
select distinct table_name, value, expectation_violated
  from snowflake.local.data_quality_monitoring_expectation_status order by 1;
--> TICKING | 0 | TRUE
--> TRIGGERED | 1 | FALSE
